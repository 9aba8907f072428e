#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "ui/kit/paint.hpp"

namespace kindling::ui {

/// Between cards.
constexpr float gutter = 16;

/// A strip of the page that is filled from the top down.
struct Column {
  float left = 0;
  float width = 0;
  float y = 0;
  int last_card = -1;  ///< in `Surface::cards`

  Rect take(float height);
  void skip(float height) { y += height; }

  /// Columns side by side, with widths in the proportions of `weights`.
  std::vector<Column> split(const std::vector<float>& weights, float gap = gutter) const;
  /// Goes on below the longest of `columns`, and stretches their last cards to end level.
  void join(const std::vector<Column>& columns);
};

/// Lays `count` things out in rows of equal columns, as many as have at least `least_width`.
template <class Draw>
void tiles(Column& parent, int count, float least_width, float gap, const Draw& draw) {
  const int most = std::clamp(static_cast<int>((parent.width + gap) / (least_width + gap)), 1, std::max(count, 1));
  const int rows = (count + most - 1) / most;
  const int across = rows == 0 ? 1 : (count + rows - 1) / rows;  // four go two and two, not three and one
  for (int first = 0; first < count; first += across) {
    std::vector<Column> columns = parent.split(std::vector<float>(across, 1), gap);
    for (int i = first; i < std::min(first + across, count); ++i) draw(columns[i - first], i);
    parent.join(columns);
  }
}

/// Places things left to right, and wraps.
class Flow {
 public:
  explicit Flow(Column& column, float gap = 8) : column_(column), gap_(gap), next_(column.left, column.y) {}

  Rect place(ImVec2 size);

 private:
  Column& column_;
  float gap_;
  ImVec2 next_;
};

/// A titled panel, which ends when it goes out of scope.
class Card : public Column {
 public:
  Card(Column& parent, const std::string& title, const std::string& subtitle = "");
  Card(const Card&) = delete;
  Card& operator=(const Card&) = delete;
  ~Card();

  /// The title's line, whose right end has room for a control.
  Rect title_line;

 private:
  Column& parent_;
  float padding_;
};

/// Whether the window is as narrow as a phone's.
bool on_phone();

/// Wrapped text. `kind` is its kind in the mirror.
void paragraph(Column& column, const std::string& text, Face face, Color color, const char* kind = "text");
/// Small, muted text.
void caption(Column& column, const std::string& text);
void heading(Column& column, const std::string& text, int level);
/// A message about something that failed.
void alert(Column& column, const std::string& text);
void rule(Column& column);
/// Lines of mathematics, in which ^{...} is raised and _{...} lowered.
void formula(Column& column, const Texts& lines);
/// As many columns as fit; the mirror has them all.
void text_table(Column& column, const std::string& id, const std::string& label, const Texts& header,
                const std::vector<Texts>& rows);

}  // namespace kindling::ui
