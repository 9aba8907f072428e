#include "tasks/transfer/evaluate.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "tasks/transfer/fit.hpp"
#include "transfer/evaluation.hpp"

namespace kindling {
namespace {

Ratings ratings_to_split(const Input& input, Notes& notes) {
  Ratings ratings = read_ratings(input, notes);
  if (std::ssize(ratings.entries) < fewest_to_evaluate) {
    throw DataError({input.name}, format("Holding ratings out needs at least {} of them, and this file has {}.",
                                         fewest_to_evaluate, ratings.entries.size()));
  }
  return ratings;
}

Cell measure_cell(std::optional<double> value) { return value && !std::isnan(*value) ? Cell(*value) : Cell(); }

Row with_measure(Row row, const Interval& measure) {
  row.insert(row.end(), {measure.value, measure_cell(measure.low), measure_cell(measure.high)});
  return row;
}

ResultTable rating_comparison(const std::vector<RatingScores>& all, bool residuals) {
  std::vector<std::string> columns{"method", "rmse", "rmse_low", "rmse_high", "mae", "mae_low", "mae_high", "coverage"};
  if (residuals) columns.emplace_back("residual");
  columns.emplace_back("role");
  std::vector<Row> rows;
  for (const RatingScores& scores : all) {
    Row& row = rows.emplace_back(with_measure(with_measure({scores.method}, scores.rmse), scores.mae));
    row.push_back(measure_cell(scores.coverage));
    if (residuals) row.push_back(measure_cell(scores.residual));
    row.emplace_back(
        std::string(std::array{"kindling", "ablation", "baseline"}.at(static_cast<std::size_t>(scores.role))));
  }
  return make_table("comparison", std::move(columns), std::move(rows));
}

ResultTable known_ratings_curves(const std::vector<CurveStep>& curve) {
  std::vector<Row> rows;
  for (const auto& [name, measure] :
       {std::pair{"known_ratings", &RatingScores::rmse}, {"known_ratings_mae", &RatingScores::mae}}) {
    for (std::size_t method = 0; method < curve.front().scores.size(); ++method) {
      for (const CurveStep& step : curve) {
        const RatingScores& scores = step.scores[method];
        rows.push_back(
            with_measure({std::string(name), scores.method, std::int64_t{step.known_ratings}}, scores.*measure));
      }
    }
  }
  ResultTable table = make_table("curves", {"curve", "series", "x", "value", "low", "high"}, std::move(rows));
  table.on_request = true;
  return table;
}

std::string against_best_baseline(const std::vector<RatingScores>& all, int splits) {
  const RatingScores& baseline = *std::ranges::min_element(all, {}, [](const RatingScores& scores) {
    return std::pair(scores.role != RatingRole::baseline, scores.rmse.value);
  });
  return format("Over {}, {} has an RMSE of {:.3f}. The best baseline, {}, has {:.3f}.", counted(splits, "80/20 split"),
                all.front().method, all.front().rmse.value, baseline.method, baseline.rmse.value);
}

Json source_verdict(const TransferEvaluation& evaluation) {
  const Interval& effect = evaluation.source_effect;
  const auto outcome = static_cast<std::size_t>(evaluation.verdict());
  std::string text = format(
      "The source {}: over all test ratings, the RMSE is {:.3f} with it and {:.3f} for the same pipeline without it "
      "(difference {:+.3f}, 95% "
      "interval {:+.3f} to {:+.3f}).",
      std::array{"helped", "hurt", "made no measurable difference"}.at(outcome), evaluation.pooled_rmse,
      evaluation.pooled_rmse - effect.value, effect.value, effect.low, effect.high);
  if (evaluation.verdict() == SourceVerdict::no_difference && effect.low * effect.high > 0) {
    text += format(" That is under {:g}% of the RMSE, which another seed can match.", 100 * least_measurable_share);
  }
  return {{"outcome", std::array{"helped", "hurt", "no_difference"}.at(outcome)},
          {"text", text},
          {"difference", effect.value},
          {"low", effect.low},
          {"high", effect.high}};
}

Report comparison_report(const std::vector<RatingScores>& scores, int splits, bool residuals) {
  return {.summary = {against_best_baseline(scores, splits)},
          .tables = {rating_comparison(scores, residuals)},
          .details = {{"measures", {"rmse", "mae"}}, {"splits", splits}}};
}

}  // namespace

Response evaluate_transfer_task(const Call& call) {
  const auto options = call.options<EvaluateTransferOptions>();
  const Input& input = call.input("target");
  if (call.input("source").bytes == input.bytes) {
    throw DataError({input.name},
                    "The source is the target, so it holds the test ratings. With any other source, the row 'no "
                    "source' measures this fit.");
  }
  const Ratings target = ratings_to_split(input, call.notes);
  const ReadSource source = read_source(call, options, call.progress.part(0, 0.05));
  const EvaluationPlan plan{options.splits, !options.verdict_only, !options.verdict_only && !options.no_curves};
  const TransferEvaluation evaluation =
      evaluate_transfer(source.source, target, options, plan, call.progress.part(0.05, 1));

  if (std::isnan(evaluation.source_effect.low)) {
    throw DataError({input.name},
                    "The verdict compares users, so it needs held-out ratings from at least 2, and these come from 1.");
  }
  Report report = comparison_report(evaluation.scores, options.splits, true);
  report.details["verdict"] = source_verdict(evaluation);
  report.summary.push_back(report.details["verdict"]["text"].get<std::string>());
  if (evaluation.verdict() == SourceVerdict::hurt)
    report.summary.emplace_back("To fit without this source, give the target's own file as --source.");
  if (plan.curve) report.tables.push_back(known_ratings_curves(evaluation.curve));
  return {std::move(report)};
}

Response evaluate_factors_task(const Call& call) {
  const auto options = call.options<EvaluateFactorOptions>();
  const Ratings ratings = ratings_to_split(call.input("ratings"), call.notes);
  return {comparison_report(evaluate_factors(ratings, options, options.splits, call.progress), options.splits, false)};
}

}  // namespace kindling
