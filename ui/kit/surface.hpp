#pragma once

#include <imgui.h>

#include <map>
#include <string>
#include <vector>

#include "ui/kit/fonts.hpp"
#include "ui/kit/geometry.hpp"
#include "ui/kit/theme.hpp"

namespace kindling::ui {

using Texts = std::vector<std::string>;

/// One thing on the page, as screen readers and tests meet it. `App::mirror` describes the kinds.
struct MirrorNode {
  const char* kind = "text";
  std::string label{};
  Rect rect{};
  std::string id{};
  std::string value{};
  Texts options{};  ///< a select's choices, or a table's columns
  std::vector<Texts> rows{};
  int level = 0;
  double low = 0;
  double high = 0;
  double step = 0;
  bool focused = false;
};

/// What all widgets share. Like ImGui's own context, it is reached without being passed around.
struct Surface {
  Fonts fonts;
  const Theme* theme = &theme_for(false);

  // Made anew by each frame.
  std::vector<MirrorNode> nodes;
  std::vector<Rect> cards;
  bool moving = false;  ///< whether another frame must follow

  // Asked of the next frame.
  std::map<std::string, std::string> operations;  ///< by control id
  std::string to_reveal;
  std::string pasted;

  std::map<std::string, std::string> drafts;  ///< what is being typed, by field id
  std::string search;                         ///< what is typed into the open list of choices
  bool slider_held = false;
};

inline Surface& surface() { return *static_cast<Surface*>(ImGui::GetIO().UserData); }
inline const Theme& theme() { return *surface().theme; }

/// Adds to the mirror.
void add_to_mirror(MirrorNode description);
void mirror_table(std::string id, std::string label, const Rect& rect, Texts columns, std::vector<Texts> rows);

/// Seconds since the last frame, but never so many that an animation would skip its start after a rest.
float frame_time();

/// A value that follows `target` smoothly, over about a third of a second at the default `rate`.
float eased(const std::string& name, float target, float rate = 14);

}  // namespace kindling::ui
