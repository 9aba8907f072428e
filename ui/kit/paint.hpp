#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ui/kit/internals.hpp"
#include "ui/kit/surface.hpp"

/// Drawing in logical pixels, snapped to the device's so that it is sharp at any ratio. Nothing here is mirrored.
namespace kindling::ui {

enum class Align : std::uint8_t { left, center, right };

enum class Icon : std::uint8_t {
  none,
  chevron_down,
  chevron_right,
  chevron_left,
  play,
  pause,
  check,
  cross,
  sun,
  moon,
  link,
  code,
  download,
  upload,
  pin,
  arrow_right,
};

inline ImDrawList& canvas() { return *ImGui::GetWindowDrawList(); }

ImVec2 snapped(ImVec2 point);

void fill(const Rect& rect, Color color, float rounding = 0);
/// Drawn inside `rect`.
void stroke(const Rect& rect, Color color, float rounding = 0, float thickness = 1);
void draw_icon(Icon icon, ImVec2 center, Color color, float size = 16);
void draw_flame(ImVec2 center, float size);

float text_width(std::string_view text, Face face);
std::vector<std::string_view> wrap_lines(std::string_view text, Face face, float width);
/// One line, centred in the height of `rect` and shortened with an ellipsis if it is too wide.
void draw_text(const Rect& rect, std::string_view text, Face face, Color color, Align align = Align::left);
/// The same, reading upwards from the bottom of `rect`.
void draw_text_upwards(const Rect& rect, std::string_view text, Face face, Color color);

/// A dark label above `anchor`, over everything else. The first line is bold. It keeps left of `right_limit`.
void draw_tip(const Rect& anchor, const Texts& lines, float right_limit = FLT_MAX);

}  // namespace kindling::ui
