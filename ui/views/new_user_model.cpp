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

Chart numbered_chart(Chart chart, const std::string& name, const Value& values) {
  Series series{name, theme().warm_fill};
  for (const Value& value : values.list()) {
    series.estimates.push_back({value.number()});
    chart.positions.push_back(std::to_string(series.estimates.size()));
  }
  chart.series = {std::move(series)};
  chart.height = 84;
  return chart;
}

}  // namespace

void NewUserView::draw_settings(Column& column) {
  Card card(column, "Settings");
  auto_switch(card, workspace);
  const double directions = std::max<double>(matrices_["singular_values"].list().size(), weights_.height());
  setting_slider(card, workspace, "lambda", "Rebuild the attributes, λ", decade_stops(-4, 2));
  setting_slider(card, workspace, "beta", "Keep it simple, β", decade_stops(-1, 4));
  setting_slider(card, workspace, "rank", "Patterns spared, rank r", even_stops(0, std::max(directions, 1.0), 1));
  setting_slider(card, workspace, "corruption", "Likes hidden, corruption", even_stops(0, 0.9, 0.05));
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
  for (const std::string& row : weights_.rows) {
    const auto describes = [&](const auto& entry) {
      const std::string name = entry.first.starts_with("set.") ? entry.first.substr(4) : entry.first;
      if (row == name + ": " + entry.second) return true;
      // A number lights the row of its range, "age: 20 to 30".
      const std::size_t to = row.rfind(" to ");
      const auto number = parse_number(entry.second);
      if (!number || !row.starts_with(name + ": ") || to == std::string::npos || to < name.size() + 2) return false;
      return parse_number(row.substr(name.size() + 2, to - name.size() - 2)).value_or(INFINITY) <= *number &&
             *number <= parse_number(row.substr(to + 4));
    };
    // A number on the border of two ranges lights only the first.
    const auto entry = std::ranges::find_if(unlit, describes);
    map.lit_rows.push_back(entry != unlit.end());
    if (entry != unlit.end()) unlit.erase(entry);
  }
  const Texts items = matrices_["items"].texts();
  map.lit_column = static_cast<int>(std::ranges::find(items, selected()["item"].text()) - items.begin());
  map.describe = [&](Spot spot) {
    return Texts{weights_.columns[spot.column], weights_.rows[spot.row], format("Weight {:+.3f}", weights_.at(spot))};
  };
  heat_map(card, map);
  card.skip(10);
  Flow legend(card, 4);
  scale_legend(legend, map.scale, "Less likely", "More likely");
  const double all_items = workspace.shown().report["data"]["items"].number();
  if (all_items > weights_.width()) {
    const std::string note =
        format("The {} most liked of {} items", weights_.width(), with_commas(std::lround(all_items)));
    draw_text(legend.place({text_width(note, Face::tiny), 16}), note, Face::tiny, theme().muted);
  }
}

void NewUserView::draw_spectrum(Column& column) const {
  Card card(column, "");
  const double rank = matrices_["rank"].number();
  tiles(card, 2, 170, 24, [&](Column& tile, int i) {
    if (i == 0) {
      const Chart chart = numbered_chart({"singular-values", "Strength of each pattern", "Singular value of W"},
                                         "Strength", matrices_["singular_values"]);
      cut_bar_chart(tile, chart, std::isnan(rank) ? 1000 : static_cast<int>(rank));
    } else {
      if (tile.left == card.left) tile.skip(12);
      if (matrices_["objective"].list().size() > 1) {
        line_chart(tile,
                   numbered_chart({"convergence", "Error while fitting", "Pass"}, "Objective", matrices_["objective"]));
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
