#include "ui/views/compare.hpp"

#include <algorithm>
#include <array>
#include <iterator>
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

Chart curve_chart(const std::string& name, const std::vector<CurvePoint>& points, const std::string& measure) {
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
  std::ranges::transform(points, std::back_inserter(positions), &CurvePoint::x);
  std::ranges::sort(positions);
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  for (const double x : positions) chart.positions.push_back(short_number(x));
  for (const CurvePoint& point : points) {
    const std::string series_name = method_name(point.series);
    auto series = std::ranges::find(chart.series, series_name, &Series::name);
    if (series == chart.series.end()) {
      const std::array colors{theme().warm_fill, theme().cool_fill, theme().neutral_fill,
                              category_color(0), category_color(1), theme().ink};
      const Color color = colors[chart.series.size() % colors.size()];
      series = chart.series.insert(series, {series_name, color, std::vector<Estimate>(positions.size())});
    }
    series->estimates[std::ranges::find(positions, point.x) - positions.begin()] = {point.value, point.low, point.high};
  }
  return chart;
}

void draw_curves(Column& page, const Comparison& comparison, bool alone) {
  Texts names;
  std::map<std::string, std::vector<CurvePoint>> curves;
  for (const CurvePoint& point : *comparison.curves) {
    const auto method = std::ranges::find(comparison.methods, point.series, &MethodScores::method);
    if (!std::isfinite(point.x) || (method != comparison.methods.end() && !method->featured)) continue;
    if (!curves.contains(point.curve)) names.push_back(point.curve);
    curves[point.curve].push_back(point);
  }
  // A fit that is solved in one step has no convergence to show.
  std::erase_if(names, [&](const std::string& name) { return curves[name].size() < 2; });
  if (names.empty()) return;
  Card card(page, "What the result depends on", "One thing varies at a time. Bands are 95% intervals.");
  const std::string measure = measure_named(comparison.measures.front()).name;
  tiles(card, static_cast<int>(names.size()), 230, 28, [&](Column& tile, int i) {
    Chart chart = curve_chart(names[i], curves[names[i]], names[i].ends_with("_mae") ? "MAE" : measure);
    chart.height = names.size() == 1 && !alone ? 340 : alone || names.size() > 2 ? 150 : 260;
    line_chart(tile, chart);
    tile.skip(14);
  });
}

}  // namespace

void CompareView::draw_comparison(Column& page, const Comparison& comparison) {
  const Texts& measures = comparison.measures;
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
  const auto place = std::ranges::find(measures, measure_) - measures.begin();
  for (const MethodScores& scores : comparison.methods) {
    const auto [value, low, high] = scores.measures[place];
    if (std::isnan(value)) continue;
    const Color color = scores.role == MethodRole::kindling   ? theme().warm_fill
                        : scores.role == MethodRole::ablation ? theme().cool_fill
                                                              : theme().neutral_fill;
    rows.push_back({method_name(scores.method), {value, low, high}, color, scores.role == MethodRole::kindling});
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
  const Comparison* const comparison = evaluation.result();
  {
    Card card(page, comparison != nullptr ? "" : "Testing on held-out data");
    if (!await_evaluation(card, evaluation, method().workspace)) return;
    card.skip(2);
    const Button download{"export.evaluation", "Export CSV", Icon::download};
    Rect corner = rect_at({card.left, card.y}, {card.width, 26});
    Column words{card.left, card.width - (on_phone() ? 0 : 140), card.y};
    if (comparison->verdict) draw_verdict(words, *comparison, method().headlines());
    card.y = words.y;
    if (!on_phone() && button_at_end(corner, download)) evaluation.save();
    card.skip(4);
    if (disclosure(card, "protocol", "How this was measured")) {
      for (const std::string& sentence : evaluation.outcome().report.summary)
        caption(card, with_labels(sentence, method().workspace.labels()));
    }
  }
  const bool has_curves = comparison->curves && !comparison->curves->empty();
  std::vector<Column> columns =
      page.split(page.width >= 1000 && has_curves ? std::vector{1.0F, 1.0F} : std::vector{1.0F});
  draw_comparison(columns.front(), *comparison);
  if (has_curves) draw_curves(columns.back(), *comparison, columns.size() == 1);
  page.join(columns);
}

}  // namespace kindling::ui
