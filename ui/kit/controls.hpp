#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ui/kit/layout.hpp"

/// Controls hold no state: each shows the value that it is given, and returns the new one if the user changed it.
/// `id` names a control in the mirror.
namespace kindling::ui {

struct Interaction {
  ImGuiID id = 0;
  bool pressed = false;
  bool hovered = false;
  bool held = false;
  bool focused = false;
  std::optional<std::string> given{};  ///< by `App::operate`
};

/// Makes the rectangle of `description` a control for mouse, finger, keyboard and mirror, and draws its focus ring.
Interaction control(MirrorNode description, float rounding = 8);
/// A control that is on or off. Its `kind` is "toggle", or "option" if it is one of several alternatives.
Interaction two_state(const char* kind, const Rect& rect, const std::string& id, const std::string& label, bool on);
/// -1, 0 or 1, from two keys that a focused control takes away from moving the focus.
int key_step(const Interaction& input, ImGuiKey less, ImGuiKey more);

/// Fingers need more room than pointers.
float control_height();

enum class Emphasis : std::uint8_t { quiet, normal, primary };

struct Button {
  std::string id;
  std::string label;
  Icon icon = Icon::none;
  Emphasis emphasis = Emphasis::normal;
  bool icon_only = false;

  ImVec2 size() const;
};

bool button(const Rect& rect, const Button& look);
bool button(Flow& flow, const Button& look);
/// At the right end of `line`, which is shortened by it.
bool button_at_end(Rect& line, const Button& look);

/// A small pill that is on or off. Says whether it was pressed.
bool chip(Flow& flow, const std::string& id, const std::string& label, bool on, Icon icon = Icon::none);
/// A labelled switch at the right end of `line`. Says whether it was pressed.
bool switch_at_end(const Rect& line, const std::string& id, const std::string& label, bool on);
/// A line that shows or hides what follows. Says whether it is open.
bool disclosure(Column& column, const std::string& id, const std::string& label);

/// The name above a control.
void field_label(Column& column, const std::string& label);

struct Choice {
  std::string value;
  std::string label;
};

/// A few alternatives side by side. Each one's id is `id`, a dot and its value.
std::optional<std::string> segments(Column& column, const std::string& id, const std::vector<Choice>& choices,
                                    const std::string& chosen);

struct Select {
  std::string id;
  std::string label;
  const Texts& choices;
  std::string chosen{};
  std::string blank{};  ///< shown while nothing is chosen
  bool may_be_blank = false;
};

/// A pick-list, with a search field if it is long.
std::optional<std::string> select(const Rect& rect, const Select& list);

/// Returns the text when the user leaves the field or presses Enter.
std::optional<std::string> text_field(const Rect& rect, const std::string& id, const std::string& label,
                                      const std::string& text, const std::string& hint);

struct Slider {
  std::string id;
  std::string label;
  std::vector<double> stops;  ///< the values on offer, rising; they are spaced evenly along the track
  std::optional<double> value{};
  std::string blank = "Not given";
};

std::optional<double> slider(Column& column, const Slider& look);
/// From `low` to `high` in steps of `step`, or in coarser ones if those would be more than a few hundred.
std::vector<double> even_stops(double low, double high, double step);

/// Up to four significant digits, and no exponent for everyday sizes.
std::string short_number(double number);

}  // namespace kindling::ui
