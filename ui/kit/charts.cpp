#include "ui/kit/charts.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/heat_map.hpp"

namespace kindling::ui {
namespace {

/// A range of values that grows to hold estimates.
struct Extent {
  double low = INFINITY;
  double high = -INFINITY;

  void hold(const Estimate& estimate) {
    for (const double value : {estimate.value, estimate.low, estimate.high}) {
      low = std::fmin(low, value);
      high = std::fmax(high, value);
    }
  }

  void pad() {
    if (low > high) low = high = 0;
    const double margin = std::max({0.07 * (high - low), 2e-3 * std::abs(high), 1e-9});
    if (low != 0) low -= margin;
    high += margin;
  }

  float share(double value) const { return static_cast<float>((value - low) / (high - low)); }

  /// At most `most` round numbers, unless that would leave too few to read a scale from.
  std::vector<double> ticks(int most) const {
    const double rough = (high - low) / most;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    std::vector<double> values;
    for (int i = 0; (std::ceil(low / step) + i) * step <= high; ++i)
      values.push_back((std::ceil(low / step) + i) * step);
    return values.size() < 2 && most < 8 ? ticks(2 * most) : values;
  }
};

struct Plot {
  Rect rect;
  Extent extent;
  int count = 0;

  float pitch() const { return rect.width() / static_cast<float>(count); }
  ImVec2 at(int position, double value) const {
    return {rect.min.x + pitch() * (static_cast<float>(position) + 0.5F),
            std::lerp(rect.max.y, rect.min.y, extent.share(value))};
  }
};

Plot draw_axes(Column& column, const Chart& chart, Extent extent) {
  heading(column, chart.title, 3);
  column.skip(8);
  for (const Series& series : chart.series) {
    for (const Estimate& estimate : series.estimates) extent.hold(estimate);
  }
  extent.pad();
  const std::vector<double> ticks = extent.ticks(chart.height < 120 ? 4 : 5);
  float label_width = 0;
  for (const double tick : ticks) label_width = std::max(label_width, text_width(short_number(tick), Face::tiny));
  Plot plot{column.take(chart.height), extent, std::max(static_cast<int>(chart.positions.size()), 1)};
  cut_left(plot.rect, label_width + 6);
  for (const double tick : ticks) {
    const float y = plot.at(0, tick).y;
    fill({plot.rect.min.x, y, plot.rect.max.x, y + 1}, theme().line);
    draw_text({column.left, y - 7, plot.rect.min.x - 5, y + 7}, short_number(tick), Face::tiny, theme().muted,
              Align::right);
  }
  fill({plot.rect.min.x, plot.rect.max.y, plot.rect.max.x, plot.rect.max.y + 1}, theme().outline);

  const Rect labels = column.take(20);
  float room = 22;
  for (const std::string& label : chart.positions) room = std::max(room, text_width(label, Face::tiny) + 6);
  const int stride = static_cast<int>(std::ceil(room / plot.pitch()));
  for (int position = 0; position < std::ssize(chart.positions); position += stride) {
    const float x = plot.at(position, 0).x;
    draw_text({x - room, labels.min.y + 2, x + room, labels.max.y}, chart.positions[position], Face::tiny,
              theme().muted, Align::center);
  }
  const Rect title = column.take(14);
  draw_text({plot.rect.min.x, title.min.y, title.max.x, title.max.y}, chart.x_label, Face::tiny, theme().muted,
            Align::center);
  return plot;
}

std::string estimate_text(const Estimate& estimate) {
  if (std::isnan(estimate.value)) return "";
  if (!(estimate.high > estimate.low)) return short_number(estimate.value);
  return format("{} ({} to {})", short_number(estimate.value), short_number(estimate.low), short_number(estimate.high));
}

/// The chart's numbers: all of them for the mirror, and those under the pointer as a tip.
void give_values(const Plot& plot, const Chart& chart) {
  Texts header{chart.x_label};
  for (const Series& series : chart.series) header.push_back(series.name);
  std::vector<Texts> rows;
  for (std::size_t position = 0; position < chart.positions.size(); ++position) {
    rows.push_back({chart.positions[position]});
    for (const Series& series : chart.series) rows.back().push_back(estimate_text(series.estimates[position]));
  }
  if (!rows.empty() && ImGui::IsWindowHovered() && plot.rect.contains(ImGui::GetMousePos())) {
    const int position =
        std::min(static_cast<int>((ImGui::GetMousePos().x - plot.rect.min.x) / plot.pitch()), plot.count - 1);
    Texts lines;
    for (std::size_t i = 0; i < header.size(); ++i) {
      if (!rows[position][i].empty()) lines.push_back(header[i] + ": " + rows[position][i]);
    }
    const float x = plot.at(position, 0).x;
    const Rect hairline(x, plot.rect.min.y, x + 1, plot.rect.max.y);
    fill(hairline, theme().muted);
    draw_tip(hairline, lines);
  }
  mirror_table(chart.id, chart.title, plot.rect, std::move(header), std::move(rows));
}

void draw_series(const Plot& plot, const Series& series) {
  std::vector<int> present;
  for (int position = 0; position < std::ssize(series.estimates); ++position) {
    if (!std::isnan(series.estimates[position].value)) present.push_back(position);
  }
  // Smoothed edges would show as seams between the pieces of the band.
  canvas().Flags &= ~ImDrawListFlags_AntiAliasedFill;
  for (std::size_t i = 1; i < present.size(); ++i) {
    const Estimate& from = series.estimates[present[i - 1]];
    const Estimate& to = series.estimates[present[i]];
    if (std::isnan(from.low + from.high + to.low + to.high)) continue;
    canvas().AddQuadFilled(plot.at(present[i - 1], from.high), plot.at(present[i], to.high),
                           plot.at(present[i], to.low), plot.at(present[i - 1], from.low), faded(series.color, 0.14F));
  }
  canvas().Flags |= ImDrawListFlags_AntiAliasedFill;
  for (const int position : present) canvas().PathLineTo(plot.at(position, series.estimates[position].value));
  canvas().PathStroke(series.color, 0, 2);
  if (plot.pitch() < 9) return;
  for (const int position : present) {
    canvas().AddCircleFilled(plot.at(position, series.estimates[position].value), 3, series.color);
  }
}

void draw_interval(const Rect& lane, const Extent& extent, const NamedEstimate& row) {
  const auto x = [&](double value) { return std::lerp(lane.min.x, lane.max.x, extent.share(value)); };
  const float y = lane.center().y;
  if (row.estimate.high > row.estimate.low) {
    fill({x(row.estimate.low), y - 1, x(row.estimate.high), y + 1}, row.color);
    for (const double end : {row.estimate.low, row.estimate.high})
      fill({x(end) - 1, y - 5, x(end) + 1, y + 5}, row.color);
  }
  canvas().AddCircleFilled(snapped({x(row.estimate.value), y}), 4.5F, row.color);
}

}  // namespace

void line_chart(Column& column, const Chart& chart) {
  const Plot plot = draw_axes(column, chart, {});
  for (const Series& series : chart.series) draw_series(plot, series);
  give_values(plot, chart);
  if (chart.series.size() < 2) return;
  column.skip(8);
  Flow legend(column, 4);
  for (const Series& series : chart.series) key_legend(legend, series.color, series.name, 5);
}

void cut_bar_chart(Column& column, const Chart& chart, int kept) {
  const Plot plot = draw_axes(column, chart, {0, 0});
  const Series& series = chart.series.front();
  const float half = std::max(plot.pitch() * 0.38F, 0.5F);
  for (int position = 0; position < std::ssize(series.estimates); ++position) {
    const ImVec2 top = plot.at(position, series.estimates[position].value);
    fill({top.x - half, top.y, top.x + half, plot.rect.max.y}, position < kept ? series.color : theme().neutral_fill);
  }
  if (kept < plot.count) {
    const float x = plot.rect.min.x + plot.pitch() * static_cast<float>(kept);
    for (int dash = 0; static_cast<float>(dash) < plot.rect.height(); dash += 6) {
      fill(rect_at({x, plot.rect.min.y + static_cast<float>(dash)}, {1, 3}), theme().ink);
    }
    const bool right = x + 50 < plot.rect.max.x;
    draw_text(rect_at({right ? x + 5 : x - 55, plot.rect.min.y - 3}, {50, 14}), "rank cut", Face::tiny, theme().ink,
              right ? Align::left : Align::right);
  }
  give_values(plot, chart);
}

void interval_chart(Column& column, const std::vector<NamedEstimate>& rows, int decimals) {
  Extent extent;
  float name_width = 0;
  for (const NamedEstimate& row : rows) {
    extent.hold(row.estimate);
    name_width = std::max(name_width, text_width(row.name, Face::bold) + 16);
  }
  extent.pad();
  // Where names would squeeze the axis, each gets a line of its own.
  const bool stacked = name_width > column.width * 0.55F;
  const float lane_left = column.left + (stacked ? 8 : name_width);
  const float lane_right = column.left + column.width - (stacked ? 8 : 60);
  const std::vector<double> ticks = extent.ticks(std::max(static_cast<int>((lane_right - lane_left) / 55), 3));
  const auto x = [&](double value) { return std::lerp(lane_left, lane_right, extent.share(value)); };
  for (const NamedEstimate& row : rows) {
    Rect line = column.take(stacked ? 22 : 32);
    const Rect lane_line = stacked ? column.take(20) : line;
    const Rect lane(lane_left, lane_line.min.y, lane_right, lane_line.max.y);
    const Face face = row.strong ? Face::bold : Face::body;
    fill(band(lane, 1), theme().well);
    for (const double tick : ticks) fill({x(tick), lane.min.y, x(tick) + 1, lane.max.y}, theme().line);
    draw_text(cut_right(line, 56), format("{:.{}f}", row.estimate.value, decimals), face, theme().ink, Align::right);
    draw_text(line, row.name, face, theme().ink);
    draw_interval(lane, extent, row);
    if (ImGui::IsWindowHovered() && lane.contains(ImGui::GetMousePos())) {
      draw_tip(rect_at({x(row.estimate.value), lane.min.y + 6}, {0, 8}), {row.name, estimate_text(row.estimate)});
    }
  }
  const Rect labels = column.take(22);
  for (const double tick : ticks) {
    draw_text({x(tick) - 30, labels.min.y, x(tick) + 30, labels.max.y}, short_number(tick), Face::tiny, theme().muted,
              Align::center);
  }
}

void signed_bars(Column& column, const std::string& id, const std::string& label, const Texts& names,
                 const std::vector<double>& values) {
  Extent extent{-0.1, 0.5};  // so that small effects look small
  for (const double value : values) extent.hold({value});
  const float top = column.y;
  std::vector<Texts> rows;
  for (std::size_t i = 0; i < names.size(); ++i) {
    Rect line = column.take(23);
    const bool raises = values[i] >= 0;
    rows.push_back({names[i], format("{}{:.2f}", raises ? "+" : "−", std::abs(values[i]))});
    draw_text(cut_left(line, column.width * 0.5F), names[i], Face::small, theme().ink);
    draw_text(cut_right(line, 46), rows.back()[1], Face::small, raises ? theme().warm : theme().cool, Align::right);
    cut_left(line, 8);
    const float zero = std::lerp(line.min.x, line.max.x, extent.share(0));
    const float end = std::lerp(line.min.x, line.max.x, extent.share(values[i]));
    fill(band({std::min(zero, end), line.min.y, std::max(zero, end), line.max.y}, 10),
         raises ? theme().warm_fill : theme().cool_fill, 2);
    fill({zero, line.min.y, zero + 1, line.max.y}, theme().outline);
  }
  mirror_table(id, label, {column.left, top, column.left + column.width, column.y}, {"Part", "Effect"},
               std::move(rows));
}

}  // namespace kindling::ui
