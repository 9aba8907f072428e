#include "ui/kit/layout.hpp"

#include <algorithm>
#include <numeric>

#include "core/text.hpp"

namespace kindling::ui {
namespace {

Rect draw_wrapped(Column& column, const std::string& text, Face face, Color color) {
  const float top = column.y;
  for (const std::string_view line : wrap_lines(text, face, column.width)) {
    draw_text(column.take(Fonts::line_height(face)), line, face, color);
  }
  return {column.left, top, column.left + column.width, column.y};
}

void draw_formula_line(Rect line, std::string_view text) {
  while (!text.empty()) {
    const bool script = text.starts_with("^{") || text.starts_with("_{");
    const std::size_t end = std::min(script ? text.find('}') : text.find_first_of("^_", 1), text.size());
    const std::string_view run = script ? text.substr(2, end - 2) : text.substr(0, end);
    const Face face = script ? Face::tiny : Face::body;
    Rect place = cut_left(line, text_width(run, face));
    if (script) place.move_down(text.front() == '^' ? -5 : 5);
    draw_text(place, run, face, theme().ink);
    text.remove_prefix(script ? end + 1 : end);
  }
}

}  // namespace

Rect Column::take(float height) {
  y += height;
  return {left, y - height, left + width, y};
}

std::vector<Column> Column::split(const std::vector<float>& weights, float gap) const {
  const float unit =
      (width - gap * static_cast<float>(weights.size() - 1)) / std::accumulate(weights.begin(), weights.end(), 0.0F);
  std::vector<Column> columns;
  float x = left;
  for (const float weight : weights) {
    columns.push_back({x, weight * unit, y});
    x += weight * unit + gap;
  }
  return columns;
}

void Column::join(const std::vector<Column>& columns) {
  for (const Column& column : columns) y = std::max(y, column.y);
  for (const Column& column : columns) {
    if (column.last_card >= 0) surface().cards[column.last_card].max.y = y - gutter;
  }
  last_card = -1;
}

Rect Flow::place(ImVec2 size) {
  size.x = std::min(size.x, column_.width);
  if (next_.x + size.x > column_.left + column_.width + 0.5F) next_ = {column_.left, column_.y + gap_};
  const Rect rect = rect_at(next_, size);
  next_.x += size.x + gap_;
  column_.y = std::max(column_.y, rect.max.y);
  return rect;
}

Card::Card(Column& parent, const std::string& title, const std::string& subtitle)
    : parent_(parent), padding_(on_phone() ? 14 : 20) {
  left = parent.left + padding_;
  width = parent.width - 2 * padding_;
  y = parent.y + padding_ - 3;
  title_line = rect_at({left, y}, {width, Fonts::line_height(Face::title)});
  if (title.empty()) return;
  heading(*this, title, 2);
  if (!subtitle.empty()) {
    skip(2);
    caption(*this, subtitle);
  }
  skip(12);
}

Card::~Card() {
  parent_.last_card = static_cast<int>(surface().cards.size());
  surface().cards.push_back(parent_.take(y + padding_ - 2 - parent_.y));
  parent_.skip(gutter);
}

bool on_phone() { return ImGui::GetIO().DisplaySize.x < 640; }

void paragraph(Column& column, const std::string& text, Face face, Color color, const char* kind) {
  if (!text.empty()) add_to_mirror({.kind = kind, .label = text, .rect = draw_wrapped(column, text, face, color)});
}

void caption(Column& column, const std::string& text) { paragraph(column, text, Face::small, theme().muted); }

void heading(Column& column, const std::string& text, int level) {
  const Face face = level == 1 ? Face::display : level == 2 ? Face::title : Face::small_bold;
  add_to_mirror(
      {.kind = "heading", .label = text, .rect = draw_wrapped(column, text, face, theme().ink), .level = level});
}

void alert(Column& column, const std::string& text) {
  if (text.empty()) return;
  Column inside{column.left + 14, column.width - 28, column.y + 10};
  const auto lines = static_cast<float>(wrap_lines(text, Face::body, inside.width).size());
  const Rect box = column.take(lines * Fonts::line_height(Face::body) + 20);
  fill(box, mix(theme().card, theme().alarm, 0.08F), 8);
  stroke(box, faded(theme().alarm, 0.4F), 8);
  paragraph(inside, text, Face::body, theme().alarm, "alert");
  column.skip(12);
}

void rule(Column& column) { fill(band(column.take(25), 1), theme().line); }

void formula(Column& column, const Texts& lines) {
  constexpr float line_height = 28;
  const Rect box = column.take(line_height * static_cast<float>(lines.size()) + 16);
  fill(box, theme().well, 8);
  Column inside{box.min.x + 12, box.width() - 24, box.min.y + 8};
  for (const std::string& line : lines) {
    const Rect place = inside.take(line_height);
    draw_formula_line(place, line);
    add_to_mirror({.kind = "code", .label = line, .rect = place});
  }
  column.skip(8);
}

void text_table(Column& column, const std::string& id, const std::string& label, const Texts& header,
                const std::vector<Texts>& rows) {
  constexpr float row_height = 27;
  const Rect box = column.take(row_height * static_cast<float>(rows.size() + 1));
  fill(rect_at(box.min, {box.width(), row_height}), theme().well, 6);
  Rect rest = box;
  std::size_t shown = 0;
  for (; shown < header.size(); ++shown) {
    float width = text_width(header[shown], Face::small_bold);
    for (const Texts& row : rows) width = std::max(width, text_width(row[shown], Face::small));
    width = std::min(width, std::max(110.0F, box.width() / 3)) + 24;
    if (width > rest.width()) break;
    Column cells{cut_left(rest, width).min.x + 10, width - 20, box.min.y};
    draw_text(cells.take(row_height), header[shown], Face::small_bold, theme().ink);
    for (const Texts& row : rows) draw_text(cells.take(row_height), row[shown], Face::small, theme().ink);
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const float y = box.min.y + row_height * static_cast<float>(row + 2);
    fill({box.min.x, y - 1, box.max.x, y}, theme().line);
  }
  mirror_table(id, label, box, header, rows);
  column.skip(6);
  if (shown < header.size()) caption(column, "And " + counted(std::ssize(header) - shown, "more column") + ".");
}

}  // namespace kindling::ui
