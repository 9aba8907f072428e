#pragma once

#include <imgui.h>

namespace kindling::ui {

/// In logical pixels, from the top left corner to the bottom right.
struct Rect {
  ImVec2 min;
  ImVec2 max;

  Rect() = default;
  Rect(ImVec2 from, ImVec2 to) : min(from), max(to) {}
  Rect(float left, float top, float right, float bottom) : min(left, top), max(right, bottom) {}

  float width() const { return max.x - min.x; }
  float height() const { return max.y - min.y; }
  ImVec2 size() const { return max - min; }
  ImVec2 center() const { return (min + max) / 2; }
  bool contains(ImVec2 point) const {
    return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
  }
  void move_down(float distance) { *this = {min.x, min.y + distance, max.x, max.y + distance}; }
};

inline Rect rect_at(ImVec2 corner, ImVec2 size) { return {corner, corner + size}; }

inline Rect inset(const Rect& rect, float across, float down) {
  return {rect.min + ImVec2(across, down), rect.max - ImVec2(across, down)};
}

/// The middle `height` of `rect`.
inline Rect band(const Rect& rect, float height) { return inset(rect, 0, (rect.height() - height) / 2); }

/// Takes a slice off `rect` and returns it.
inline Rect cut_left(Rect& rect, float width) {
  rect.min.x += width;
  return {rect.min.x - width, rect.min.y, rect.min.x, rect.max.y};
}

inline Rect cut_right(Rect& rect, float width) {
  rect.max.x -= width;
  return {rect.max.x, rect.min.y, rect.max.x + width, rect.max.y};
}

/// Held between 0 and 1.
inline float saturate(float share) { return share < 0 ? 0 : share > 1 ? 1 : share; }

}  // namespace kindling::ui
