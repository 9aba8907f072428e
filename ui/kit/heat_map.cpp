#include "ui/kit/heat_map.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.hpp"
#include "ui/kit/controls.hpp"

namespace kindling::ui {
namespace {

constexpr float least_label_pitch = 10.5F;
constexpr float group_band_room = 8;
constexpr std::size_t most_mirrored_cells = 400;

/// Where the rows, or the columns, lie.
struct Axis {
  std::vector<int> order;    ///< the index at each place, once grouped
  std::vector<float> start;  ///< by index
  float pitch = 0;

  Axis(int count, const std::vector<int>& groups, float grouping, float from, float length)
      : order(count), start(count) {
    std::iota(order.begin(), order.end(), 0);
    const bool grouped = std::ssize(groups) == count && grouping > 0;
    if (grouped) std::ranges::stable_sort(order, {}, [&](int index) { return groups[index]; });
    std::vector<float> gaps_before(count);
    for (int place = 1; grouped && place < count; ++place) {
      gaps_before[place] = gaps_before[place - 1] + (groups[order[place]] != groups[order[place - 1]] ? 1.0F : 0.0F);
    }
    const float gap = grouping * std::min(4.0F, 0.08F * length / std::max(gaps_before.back(), 1.0F));
    pitch = (length - gap * gaps_before.back()) / static_cast<float>(count);
    for (int place = 0; place < count; ++place) {
      const float slot = std::lerp(static_cast<float>(order[place]), static_cast<float>(place), grouping);
      start[order[place]] = from + pitch * slot + gap * gaps_before[place];
    }
  }

  int nearest(float position) const {
    const auto distance = [&](float edge) { return std::abs(edge + pitch / 2 - position); };
    return static_cast<int>(std::ranges::min_element(start, {}, distance) - start.begin());
  }

  int neighbour(int index, int step) const {
    const int place = static_cast<int>(std::ranges::find(order, index) - order.begin());
    return order[std::clamp(place + step, 0, static_cast<int>(order.size()) - 1)];
  }
};

struct Cells {
  Rect rect;
  Axis rows;
  Axis columns;

  Cells(const Rect& area, const HeatMap& map)
      : rect(area),
        rows(map.grid.height(), map.row_groups, map.grouping, area.min.y, area.height()),
        columns(map.grid.width(), map.column_groups, map.grouping, area.min.x, area.width()) {}

  Rect at(Spot spot) const {
    return rect_at({columns.start[spot.column], rows.start[spot.row]}, {columns.pitch, rows.pitch});
  }
};

std::string cell_text(float value) {
  if (std::isnan(value)) return "";
  return std::abs(value - std::round(value)) < 0.005F ? format("{:.0f}", value + 0.0F) : format("{:.1f}", value);
}

void draw_cells(const Cells& cells, const HeatMap& map) {
  const float side = std::min(cells.rows.pitch, cells.columns.pitch);
  const float gap = side > 24 ? 2 : side > 6 ? 1 : 0;
  for (int row = 0; row < map.grid.height(); ++row) {
    for (int column = 0; column < map.grid.width(); ++column) {
      const float value = map.grid.at({row, column});
      Rect cell = cells.at({row, column});
      cell.max -= {gap, gap};
      const Color color = std::isnan(value) ? theme().well : map.scale.color(theme(), value);
      const bool predicted = map.known != nullptr && std::isnan(map.known->at({row, column}));
      if (predicted && side > 6) {
        fill(cell, mix(theme().card, color, 0.22F), side > 24 ? 4 : 0);
        canvas().AddCircleFilled(cell.center(), (side - gap) * (side > 24 ? 0.42F : 0.33F), color, side > 24 ? 0 : 10);
      } else {
        fill(cell, color, side > 24 ? 4 : 0);
      }
      if (side < 26 || !map.labelled) continue;
      draw_text(cell, cell_text(value),
                side < 40   ? Face::tiny
                : predicted ? Face::body
                            : Face::bold,
                ink_on(color), Align::center);
    }
  }
}

float widest(const Texts& labels) {
  float width = 0;
  for (const std::string& label : labels) width = std::max(width, text_width(label, Face::tiny));
  return width;
}

/// The room around the cells, and their size.
struct Frame {
  float label_width = 0;
  float label_height = 0;
  bool upright = true;  ///< whether the column labels fit without being turned
  ImVec2 bands{};
  ImVec2 cell{};
};

Frame plan_frame(const HeatMap& map, float width) {
  const auto rows = static_cast<float>(map.grid.height());
  const auto columns = static_cast<float>(map.grid.width());
  Frame frame;
  frame.bands = {map.row_groups.empty() ? 0 : group_band_room, map.column_groups.empty() ? 0 : group_band_room};
  frame.cell.y = std::min(map.most_height / rows, map.largest_cell);
  if (map.labelled && frame.cell.y >= least_label_pitch) {
    frame.label_width = std::min(widest(map.grid.rows) + 8, width * (on_phone() ? 0.5F : 0.38F));
  }
  frame.cell.x = std::min((width - frame.label_width - frame.bands.x) / columns, map.largest_cell);
  frame.cell.y = std::min(frame.cell.y, std::max(frame.cell.x, frame.label_width > 0 ? 12.0F : 0.0F));
  if (map.labelled && frame.cell.x >= least_label_pitch) {
    frame.upright = widest(map.grid.columns) + 2 <= frame.cell.x;
    frame.label_height = frame.upright ? 18 : std::min(widest(map.grid.columns) + 6, 78.0F);
  }
  return frame;
}

void draw_margins(const Cells& cells, const Frame& frame, const HeatMap& map, std::optional<Spot> pointed) {
  const ImVec2 edge = cells.rect.min - frame.bands;
  for (int row = 0; row < map.grid.height(); ++row) {
    const float top = cells.rows.start[row];
    const float bottom = top + cells.rows.pitch;
    if (row < std::ssize(map.row_groups)) {
      fill({edge.x, top, edge.x + 4, bottom}, faded(category_color(map.row_groups[row]), map.grouping));
    }
    const bool lit = row < std::ssize(map.lit_rows) && map.lit_rows[row];
    if (lit) stroke({cells.rect.min.x - 1, top - 1, cells.rect.max.x, bottom}, faded(theme().ink, 0.75F));
    if (frame.label_width == 0) continue;
    const Color color = lit || (pointed && pointed->row == row) ? theme().ink : theme().muted;
    draw_text({edge.x - frame.label_width, top, edge.x - 6, bottom}, map.grid.rows[row], Face::tiny,
              lit ? theme().warm : color, Align::right);
  }
  for (int column = 0; column < map.grid.width(); ++column) {
    const float left = cells.columns.start[column];
    const float right = left + cells.columns.pitch;
    if (column < std::ssize(map.column_groups)) {
      fill({left, edge.y, right, edge.y + 4}, faded(category_color(map.column_groups[column]), map.grouping));
    }
    const bool lit = column == map.lit_column;
    if (lit) stroke({left - 1, cells.rect.min.y - 1, right, cells.rect.max.y}, faded(theme().ink, 0.75F));
    if (frame.label_height == 0) continue;
    const Color color = lit ? theme().warm : pointed && pointed->column == column ? theme().ink : theme().muted;
    const Rect place(left, edge.y - frame.label_height, right, edge.y - 4);
    if (frame.upright) {
      draw_text(place, map.grid.columns[column], Face::tiny, color, Align::center);
    } else {
      draw_text_upwards(place, map.grid.columns[column], Face::tiny, color);
    }
  }
}

void mirror_values(const Rect& rect, const HeatMap& map) {
  if (map.grid.values.size() > most_mirrored_cells) return;
  Texts header = map.grid.columns;
  header.insert(header.begin(), "");
  std::vector<Texts> rows;
  for (int row = 0; row < map.grid.height(); ++row) {
    rows.push_back({map.grid.rows[row]});
    for (int column = 0; column < map.grid.width(); ++column) {
      const float value = map.grid.at({row, column});
      rows.back().push_back(std::isnan(value) ? "" : short_number(value));
    }
  }
  mirror_table(map.id, map.label, rect, std::move(header), std::move(rows));
}

/// The cursor stays where it was last put, by whichever device.
HeatMapInteraction follow_cursor(const Cells& cells, const HeatMap& map) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID row_key = id_of(map.id + " row");
  const ImGuiID column_key = id_of(map.id + " column");
  Spot cursor{std::min(storage.GetInt(row_key), map.grid.height() - 1),
              std::min(storage.GetInt(column_key), map.grid.width() - 1)};
  std::string reading;
  for (const std::string& line : map.describe(cursor)) reading += (reading.empty() ? "" : ". ") + line;
  const Interaction input =
      control({.kind = "figure", .label = map.label, .rect = cells.rect, .id = map.id + ".cells", .value = reading}, 1);
  const bool by_keys = input.focused && focus_is_visible();
  const bool by_tap = input.focused && ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen;
  if ((input.hovered && !keyboard_overrides_mouse()) || (input.pressed && ImGui::IsMouseReleased(0))) {
    cursor = {cells.rows.nearest(ImGui::GetMousePos().y), cells.columns.nearest(ImGui::GetMousePos().x)};
  }
  cursor.row = cells.rows.neighbour(cursor.row, key_step(input, ImGuiKey_UpArrow, ImGuiKey_DownArrow));
  cursor.column = cells.columns.neighbour(cursor.column, key_step(input, ImGuiKey_LeftArrow, ImGuiKey_RightArrow));
  storage.SetInt(row_key, cursor.row);
  storage.SetInt(column_key, cursor.column);
  if (!input.hovered && !input.pressed && !by_keys && !by_tap) return {.focused = input.focused};
  return {cursor, input.pressed, input.focused};
}

void ring_cell(const Rect& cell) {
  stroke(inset(cell, -1, -1), theme().card, 3, 2);
  stroke(inset(cell, -3, -3), theme().ink, 4, 2);
}

}  // namespace

ColorScale Grid::span(Ramp ramp) const {
  ColorScale scale{ramp, INFINITY, -INFINITY};
  for (const float value : values) {
    scale.low = std::fmin(scale.low, value);
    scale.high = std::fmax(scale.high, value);
  }
  return scale;
}

ColorScale Grid::signed_span() const {
  std::vector<float> sizes{1e-12F};
  for (const float value : values) {
    if (!std::isnan(value)) sizes.push_back(std::abs(value));
  }
  const auto limit = sizes.begin() + std::ssize(sizes) * 99 / 100;
  std::ranges::nth_element(sizes, limit);
  return {Ramp::signed_values, -*limit, *limit};
}

HeatMapInteraction heat_map(Column& column, const HeatMap& map) {
  if (map.grid.empty()) return {};
  const Frame frame = plan_frame(map, column.width);
  const ImVec2 margin = ImVec2(frame.label_width, frame.label_height) + frame.bands;
  const ImVec2 size = frame.cell * ImVec2(map.grid.width(), map.grid.height());
  const Rect whole = column.take(margin.y + size.y);
  const Cells cells(rect_at(whole.min + margin, size), map);
  const HeatMapInteraction input = follow_cursor(cells, map);
  mirror_values(cells.rect, map);
  if (!in_sight(whole)) return input;
  draw_cells(cells, map);
  draw_margins(cells, frame, map, input.pointed);
  if (map.lit_cell && map.lit_cell->row < map.grid.height() && map.lit_cell->column < map.grid.width()) {
    ring_cell(cells.at(*map.lit_cell));
  }
  if (input.pointed) {
    ring_cell(cells.at(*input.pointed));
    draw_tip(cells.at(*input.pointed), map.describe(*input.pointed), whole.max.x + 8);
  }
  return input;
}

void heat_thumbnail(const Rect& rect, const HeatMap& map) {
  if (map.grid.empty() || !in_sight(rect)) return;
  HeatMap bare = map;
  bare.labelled = false;
  draw_cells(Cells(rect, bare), bare);
}

void scale_legend(Flow& flow, const ColorScale& scale, const std::string& low, const std::string& high) {
  constexpr int bar_width = 72;
  const float low_width = text_width(low, Face::tiny) + 6;
  Rect rect = flow.place({low_width + bar_width + text_width(high, Face::tiny) + 14, 16});
  add_to_mirror({.label = format("Colours run from {} to {}.", low, high), .rect = rect});
  draw_text(cut_left(rect, low_width), low, Face::tiny, theme().muted);
  for (int x = 0; x < bar_width; ++x) {
    const float value = std::lerp(scale.low, scale.high, static_cast<float>(x) / (bar_width - 1));
    fill(band(cut_left(rect, 1), 8), scale.color(theme(), value));
  }
  cut_left(rect, 6);
  draw_text(rect, high, Face::tiny, theme().muted);
}

void key_legend(Flow& flow, Color color, const std::string& label, float rounding) {
  Rect rect = flow.place({text_width(label, Face::tiny) + 22, 16});
  fill(band(cut_left(rect, 10), 10), color, rounding);
  cut_left(rect, 5);
  draw_text(rect, label, Face::tiny, theme().muted);
}

}  // namespace kindling::ui
