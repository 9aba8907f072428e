#include "tasks/reports.hpp"

#include <algorithm>
#include <cmath>

#include "core/results.hpp"
#include "core/text.hpp"
#include "transfer/tuning/validation.hpp"

namespace kindling {
namespace {

/// Each measure M has the columns M, M_low and M_high. A table of ratings is wide, and has the roles last.
ResultTable comparison_table(const Comparison& comparison) {
  const bool of_ratings = comparison.measures.front() == "rmse";
  const bool residuals = comparison.kind == "transfer";
  std::vector<std::string> columns{"method"};
  for (const std::string& measure : comparison.measures)
    columns.insert(columns.end(), {measure, measure + "_low", measure + "_high"});
  if (of_ratings) columns.emplace_back("coverage");
  if (residuals) columns.emplace_back("residual");
  const auto role_place = of_ratings ? std::ssize(columns) : 1;
  columns.insert(columns.begin() + role_place, "role");

  std::vector<Row> rows;
  for (const MethodScores& scores : comparison.methods) {
    Row& row = rows.emplace_back(Row{scores.method});
    for (const Interval& measure : scores.measures) row.insert(row.end(), {measure.value, measure.low, measure.high});
    if (of_ratings) row.push_back(cell_of(scores.coverage));
    if (residuals) row.push_back(cell_of(scores.residual));
    row.insert(row.begin() + role_place, name_of(scores.role));
  }
  return make_table("comparison", std::move(columns), std::move(rows));
}

std::string source_verdict_in_words(const Comparison& comparison, const Verdict& verdict) {
  const double rmse = comparison.methods.front().measures.front().value;
  const double rival =
      std::ranges::find(comparison.methods, verdict.rival, &MethodScores::method)->measures.front().value;
  const bool too_small = std::abs(verdict.difference) <= least_measurable_share * rival;
  const char* const finding =
      std::array{"The source helped", "The source hurt",
                 verdict.low > 0 && !too_small ? "The source did not help" : "The source made no measurable difference",
                 "There are too few ratings to tell whether the source helps"}
          .at(static_cast<std::size_t>(verdict.outcome));
  std::string text = format("{}: the RMSE is {:.3f} with it, and {:.3f} for the best method without it ({}).", finding,
                            rmse, rival, verdict.rival);
  // An interval from so few ratings would claim more than they can show.
  if (verdict.outcome == Finding::too_few) return text;
  text += format(" The difference is {} (95% interval {} to {}).", with_sign(verdict.difference, 3),
                 with_sign(verdict.low, 3), with_sign(verdict.high, 3));
  if (verdict.shuffled) {
    text += format(
        " The source's codebook with its cells shuffled has {:.3f}, so the gain cannot be credited to its pattern.",
        *verdict.shuffled);
  } else if (verdict.outcome == Finding::no_difference && too_small && verdict.low * verdict.high > 0) {
    text += format(" That is under {:g}% of the RMSE, too little to count.", 100 * least_measurable_share);
  }
  return text;
}

}  // namespace

std::string lead_over(std::string_view rival, const Interval& points) {
  const char* const finding = std::array{"beats", "loses to", "is not measurably different from"}.at(
      static_cast<std::size_t>(finding_of(points)));
  const std::string interval =
      std::isnan(points.low) ? ""
                             : format(" (95% interval {} to {})", with_sign(points.low, 1), with_sign(points.high, 1));
  return format("{} {}: {} points{}.", finding, rival, with_sign(points.value, 1), interval);
}

std::string verdict_in_words(const Comparison& comparison) {
  const Verdict& verdict = comparison.verdict.value();
  if (comparison.kind == "transfer") return source_verdict_in_words(comparison, verdict);
  const Interval lead{verdict.difference, verdict.low, verdict.high};
  if (comparison.kind == "zeroshot") return "LLAE " + lead_over("the best baseline, " + verdict.rival, lead);
  const std::string& method = comparison.methods.front().method;
  return format("In mAP@100, {} {}", method == "llae" ? "LLAE" : method, lead_over(verdict.rival, lead));
}

Report fit_report(std::string_view kind, const Json& summary, std::vector<std::string> sentences) {
  const Json& settings = summary.at("settings");
  Report report{
      .summary = std::move(sentences),
      .details = {{"kind", kind}, {"method", settings.value("method", "")}, {"preset", settings.at("preset")}}};
  report.details.update(summary);
  if (!summary.value("converged", true))
    report.summary.emplace_back(
        "The solver stopped at its limit of steps before it had converged, so the model may be less accurate.");
  return report;
}

Report comparison_report(const Comparison& comparison, std::string first) {
  Report report{
      .summary = {std::move(first)},
      .tables = {comparison_table(comparison)},
      .details = {{"kind", comparison.kind}, {"measures", comparison.measures}, {"splits", comparison.splits}},
      .notes = comparison.notes.worded(as_data),
      .result = typed_result(comparison)};
  if (comparison.curves) report.tables.emplace_back(table_of("curves", *comparison.curves)).on_request = true;
  if (comparison.verdict) {
    report.details["verdict"] = to_json_value(*comparison.verdict);
    report.details["verdict"]["text"] = report.summary.emplace_back(verdict_in_words(comparison));
  }
  return report;
}

}  // namespace kindling
