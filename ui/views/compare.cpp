#include "ui/views/compare.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/text.hpp"
#include "ui/kit/charts.hpp"

namespace kindling::ui {
namespace {

struct Measure {
  std::string name;
  std::string meaning;
  bool is_error = false;
};

/// From a column's name, such as "precision_10".
Measure measure_named(const std::string& column) {
  static const std::map<std::string, Measure> measures{
      {"map", {"mAP", "Mean average precision, in %: how near the top the items that users really liked are."}},
      {"precision", {"Precision", "The share of the listed items that users really liked, in %."}},
      {"recall", {"Recall", "The share of users’ likes that made it into the list, in %."}},
      {"ndcg", {"NDCG", "Likes in the list, counting more the higher they are, in % of the best possible."}},
      {"coverage", {"Coverage", "The share of all items that are in anybody’s list, in %."}},
      {"rmse", {"RMSE", "The typical error on held-out ratings, with large misses counting more.", true}},
      {"mae", {"MAE", "The mean error on held-out ratings.", true}},
      {"accuracy", {"Accuracy", "The share of the hidden classes’ examples that were recognised, in %."}},
  };
  const Texts parts = split(column, '_');
  const auto known = parts.empty() ? measures.end() : measures.find(parts.front());
  if (known == measures.end()) return {in_words(column), ""};
  Measure measure = known->second;
  if (parts.size() > 1) measure.name += "@" + parts.back();
  return measure;
}

std::string method_name(std::string name) {
  static const std::map<std::string, std::string> spellings{
      {"llae", "LLAE"}, {"cbf-knn", "CBF-KNN"}, {"cos-cos", "Cos-Cos"}, {"bpr-map", "BPR-Map"},
      {"cmf", "CMF"},   {"loco", "LoCo"},       {"eszsl", "ESZSL"},     {"sae", "SAE"}};
  const std::size_t end = std::min(name.find_first_of(", "), name.size());
  const auto spelling = spellings.find(name.substr(0, end));
  return spelling == spellings.end() ? in_words(name) : name.replace(0, end, spelling->second);
}

Estimate estimate_of(const Value& record, const std::string& value, const std::string& prefix) {
  return {record[value].number(), record[prefix + "low"].number(), record[prefix + "high"].number()};
}

Chart curve_chart(const std::string& name, const std::vector<Value>& points, const std::string& measure) {
  static const std::map<std::string, Choice> words{
      {"lambda", {"λ", " as λ changes"}},
      {"beta", {"β", " as β changes"}},
      {"rank", {"Rank", " as the rank changes"}},
      {"known_ratings", {"Known ratings in the target", " as more is known"}},
      {"known_ratings_mae", {"Known ratings in the target", " as more is known"}}};
  Chart chart{"curve." + name, measure, in_words(name)};
  if (name == "convergence") chart = {chart.id, "Error while fitting", "Pass"};
  if (const auto known = words.find(name); known != words.end()) {
    chart.title = measure + known->second.label;
    chart.x_label = known->second.value;
  }
  std::vector<double> positions;
  for (const Value& point : points) {
    if (point["x"]) positions.push_back(point["x"].number());
  }
  std::ranges::sort(positions);
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  for (const double x : positions) chart.positions.push_back(short_number(x));
  for (const Value& point : points) {
    if (!point["x"]) continue;
    const std::string series_name = method_name(point["series"].text());
    auto series = std::ranges::find(chart.series, series_name, &Series::name);
    if (series == chart.series.end()) {
      const std::array colors{theme().warm_fill, theme().cool_fill, theme().neutral_fill,
                              category_color(0), category_color(1), theme().ink};
      const Color color = colors[chart.series.size() % colors.size()];
      series = chart.series.insert(series, {series_name, color, std::vector<Estimate>(positions.size())});
    }
    series->estimates[std::ranges::find(positions, point["x"].number()) - positions.begin()] =
        estimate_of(point, "value", "");
  }
  return chart;
}

/// Every variant of transfer on one chart is a tangle. These tell the story, and the comparison has the others.
bool is_drawn(const std::string& series, const Value& report) {
  const auto is_series = [&](const Value& row) { return row["method"].text() == series; };
  const std::vector<Value> rows = report["comparison"].list();
  const auto row = std::ranges::find_if(rows, is_series);
  return row == rows.end() || (*row)["role"].text() == "kindling" || series.ends_with("no source") ||
         series == "paper: PMF, k-means" || series == "target-only model" || series == "mean";
}

void draw_curves(Column& page, const Value& report, bool alone) {
  Texts names;
  std::map<std::string, std::vector<Value>> curves;
  for (const Value& point : report["curves"].list()) {
    const std::string name = point["curve"].text();
    if (name.starts_with("known_ratings") && !is_drawn(point["series"].text(), report)) continue;
    if (!curves.contains(name)) names.push_back(name);
    curves[name].push_back(point);
  }
  // A fit that is solved in one step has no convergence to show.
  std::erase_if(names, [&](const std::string& name) { return curves[name].size() < 2; });
  if (names.empty()) return;
  Card card(page, "What the result depends on", "One thing varies at a time. Bands are 95% intervals.");
  const std::string measure = measure_named(report["measures"].at(0).text()).name;
  tiles(card, static_cast<int>(names.size()), 230, 28, [&](Column& tile, int i) {
    Chart chart = curve_chart(names[i], curves[names[i]], names[i].ends_with("_mae") ? "MAE" : measure);
    chart.height = names.size() == 1 && !alone ? 340 : alone || names.size() > 2 ? 150 : 260;
    line_chart(tile, chart);
    tile.skip(14);
  });
}

}  // namespace

void CompareView::draw_comparison(Column& page, const Value& report) {
  Texts measures = report["measures"].texts();
  if (measures.empty()) return;
  if (std::ranges::find(measures, measure_) == measures.end()) measure_ = measures.front();
  Card card(page, "Against the alternatives");
  if (measures.size() > 1) {
    Flow chips(card, 5);
    for (const std::string& column : measures) {
      if (chip(chips, "measure." + column, measure_named(column).name, column == measure_)) measure_ = column;
    }
    card.skip(10);
  }
  const Measure measure = measure_named(measure_);
  caption(card, measure.meaning + (measure.is_error ? " Lower is better." : " Higher is better."));
  card.skip(10);

  std::vector<NamedEstimate> rows;
  for (const Value& record : report["comparison"].list()) {
    if (!record[measure_]) continue;
    const std::string role = record["role"].text();
    const Color color = role == "kindling"   ? theme().warm_fill
                        : role == "ablation" ? theme().cool_fill
                                             : theme().neutral_fill;
    const std::string name = method_name(record["method"].text());
    rows.push_back({name, estimate_of(record, measure_, measure_ + "_"), color, role == "kindling"});
  }
  std::ranges::stable_sort(rows, {},
                           [&](const NamedEstimate& row) { return row.estimate.value * (measure.is_error ? 1 : -1); });
  const int decimals = measure.is_error ? 3 : 1;
  const float top = card.y;
  interval_chart(card, rows, decimals);
  std::vector<Texts> cells;
  for (const NamedEstimate& row : rows) {
    cells.push_back({row.name});
    for (const double value : {row.estimate.value, row.estimate.low, row.estimate.high}) {
      cells.back().push_back(std::isnan(value) ? "" : format("{:.{}f}", value, decimals));
    }
  }
  mirror_table("comparison", "Comparison", {card.left, top, card.left + card.width, card.y},
               {"Method", measure.name, "Low", "High"}, std::move(cells));
  card.skip(8);
  Flow legend(card, 4);
  key_legend(legend, theme().warm_fill, "This method", 5);
  key_legend(legend, theme().cool_fill, "Ablation: a part changed or removed", 5);
  key_legend(legend, theme().neutral_fill, "Baseline", 5);
  card.skip(4);
  paragraph(card, "Bars are 95% intervals.", Face::tiny, theme().muted);
}

void CompareView::draw(Column& page) {
  introduce(page, context_, "Does it beat the simple alternative?",
            "Part of the data is held back, each method learns from the rest, and all are scored on what they never "
            "saw. The data and settings are those of the method’s own view.");
  Column picker{page.left, on_phone() ? page.width : 330, page.y};
  if (const auto kind = segments(picker, "of", context_.method_choices(), method().tab.name)) context_.compare(*kind);
  page.y = picker.y + 12;
  if (!data_bar(page, context_, method().workspace)) return;

  Evaluation& evaluation = method().comparison;
  evaluation.update();
  const Value report = evaluation.answer().report;
  {
    Card card(page, report ? "" : "Testing on held-out data");
    if (!await_evaluation(card, evaluation, method().workspace)) return;
    card.skip(2);
    const Button download{"export.evaluation", "Export CSV", Icon::download};
    Rect corner = rect_at({card.left, card.y}, {card.width, 26});
    Column words{card.left, card.width - (on_phone() ? 0 : 140), card.y};
    draw_verdict(words, report["verdict"], method().headlines());
    card.y = words.y;
    if (!on_phone() && button_at_end(corner, download)) evaluation.save();
    card.skip(4);
    if (disclosure(card, "protocol", "How this was measured")) {
      for (const std::string& sentence : report["summary"].texts()) caption(card, sentence);
    }
  }
  std::vector<Column> columns =
      page.split(page.width >= 1000 && report["curves"].at(0) ? std::vector{1.0F, 1.0F} : std::vector{1.0F});
  draw_comparison(columns.front(), report);
  draw_curves(columns.back(), report, columns.size() == 1);
  page.join(columns);
}

}  // namespace kindling::ui
