#include <algorithm>

#include "core/text.hpp"
#include "ui/kit/charts.hpp"
#include "ui/views/new_user.hpp"

namespace kindling::ui {
namespace {

/// Zero, then 1, 2 and 5 times each power of ten from `low` to `high`.
std::vector<double> decade_stops(int low, int high) {
  std::vector<double> stops{0};
  for (int power = low; power < high; ++power) {
    for (const double digit : {1, 2, 5}) stops.push_back(digit * std::pow(10, power));
  }
  stops.push_back(std::pow(10, high));
  return stops;
}

Chart numbered_chart(Chart chart, const std::string& name, const std::vector<double>& values) {
  Series series{name, theme().warm_fill};
  for (const double value : values) {
    series.estimates.push_back({value});
    chart.positions.push_back(std::to_string(series.estimates.size()));
  }
  chart.series = {std::move(series)};
  chart.height = 84;
  return chart;
}

/// `name` and `value` are an entry of a profile.
bool describes(const WeightRow& row, const std::string& name, const std::string& value) {
  if (row.kind != WeightRow::Kind::attribute)
    return name == (row.kind == WeightRow::Kind::tag ? "tag" : "friend") && value == row.value;
  if (name != "set." + row.attribute) return false;
  const auto number = parse_number(value);
  return row.range ? number && row.range->low <= *number && *number <= row.range->high : value == row.value;
}

}  // namespace

void NewUserView::draw_settings(Column& column) {
  Card card(column, "Settings");
  auto_switch(card, workspace);
  const double directions = std::max<double>(matrices_.singular_values.size(), weights_.height());
  setting_slider(card, workspace, "lambda", decade_stops(-4, 2));
  setting_slider(card, workspace, "beta", decade_stops(-1, 4));
  setting_slider(card, workspace, "rank", even_stops(0, std::max(directions, 1.0), 1));
  setting_slider(card, workspace, "corruption", even_stops(0, 0.9, 0.05));
  card.skip(2);
  if (disclosure(card, "formula", "What do they do?")) {
    caption(card,
            "The weights W turn attributes S into likes X. λ asks them to work backwards too, from likes Xc of which "
            "a share is hidden. β shrinks all but the r strongest patterns. Auto picks the values that do best on "
            "held-out users. The fit minimises:");
    card.skip(8);
    formula(card, {"‖X − W^{T}S‖^{2}", "+ λ ‖WX_{c} − S‖^{2}", "+ β Σ_{i > r} σ_{i}(W)^{2}"});
  }
  fit_details(card, workspace);
}

void NewUserView::draw_weights(Column& column) {
  Card card(column, "What the model learned",
            "How each attribute moves each item’s score. The new user’s rows, which are outlined, add up.");
  HeatMap map{"weights", "Weights", weights_, weights_.signed_span()};
  map.most_height = 400;
  map.largest_cell = 25;
  NamedValues unlit = profile_;
  for (const WeightRow& row : matrices_.rows) {
    // A number on the border of two ranges lights only the first.
    const auto entry =
        std::ranges::find_if(unlit, [&](const auto& given) { return describes(row, given.first, given.second); });
    map.lit_rows.push_back(entry != unlit.end());
    if (entry != unlit.end()) unlit.erase(entry);
  }
  if (const Recommendation* const record = selected())
    map.lit_column = static_cast<int>(std::ranges::find(matrices_.items, record->item) - matrices_.items.begin());
  map.describe = [&](Spot spot) {
    return Texts{weights_.columns[spot.column], weights_.rows[spot.row], format("Weight {:+.3f}", weights_.at(spot))};
  };
  heat_map(card, map);
  card.skip(10);
  Flow legend(card, 4);
  scale_legend(legend, map.scale, "Less likely", "More likely");
  const std::int64_t all_items = matrices_.size.columns;
  if (all_items > weights_.width()) {
    const std::string note = format("The {} most liked of {} items", weights_.width(), with_commas(all_items));
    draw_text(legend.place({text_width(note, Face::tiny), 16}), note, Face::tiny, theme().muted);
  }
}

void NewUserView::draw_spectrum(Column& column) const {
  Card card(column, "");
  tiles(card, 2, 170, 24, [&](Column& tile, int i) {
    if (i == 0) {
      const Chart chart = numbered_chart({"singular-values", "Strength of each pattern", "Singular value of W"},
                                         "Strength", matrices_.singular_values);
      cut_bar_chart(tile, chart, matrices_.rank.value_or(static_cast<int>(matrices_.singular_values.size())));
    } else {
      if (tile.left == card.left) tile.skip(12);
      if (matrices_.objective.size() > 1) {
        line_chart(tile,
                   numbered_chart({"convergence", "Error while fitting", "Pass"}, "Objective", matrices_.objective));
      } else {
        field_label(tile, "Error while fitting");
        caption(
            tile,
            "These settings are solved in one step. Raise λ and the rank above 0 to see the error fall pass by pass.");
      }
    }
  });
}

}  // namespace kindling::ui
