#pragma once

#include "ui/kit/layout.hpp"

namespace kindling::ui {

/// The one scrolling window that fills the screen.
class Page {
 public:
  /// Returns the whole width, at the top of the page.
  Column begin();
  void end(const Column& content);

  /// Of all the content, in the last frame.
  float height() const { return height_; }

 private:
  void scroll_by_finger();

  ImGuiID dragged_ = 0;  ///< the window under the finger
  bool finger_scrolls_ = false;
  float speed_ = 0;  ///< pixels a second
  float height_ = 0;
};

}  // namespace kindling::ui
