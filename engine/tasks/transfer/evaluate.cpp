#include "tasks/transfer/evaluate.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.hpp"
#include "data/canonical_ratings.hpp"
#include "kindling/error.hpp"
#include "reading/scale.hpp"
#include "tasks/comparison.hpp"
#include "tasks/transfer/fit.hpp"
#include "transfer/comparison.hpp"
#include "transfer/tuning/validation.hpp"

namespace kindling {
namespace {

Ratings ratings_to_split(const Input& input, Notes& notes) {
  Ratings ratings = canonical_ratings(read_ratings_to_fit(input, notes)).rated;
  if (std::ssize(ratings.entries) < fewest_to_evaluate) {
    throw DataError({input.name}, format("Holding ratings out needs at least {} of them, and this file has {}.",
                                         fewest_to_evaluate, ratings.entries.size()));
  }
  return ratings;
}

ResultTable rating_comparison(const std::vector<RatingScores>& all, bool residuals) {
  std::vector<std::string> columns{"method", "rmse", "rmse_low", "rmse_high", "mae", "mae_low", "mae_high", "coverage"};
  if (residuals) columns.emplace_back("residual");
  columns.emplace_back("role");
  std::vector<Row> rows;
  for (const RatingScores& scores : all) {
    Row& row = rows.emplace_back(with_interval(with_interval({scores.method}, scores.rmse), scores.mae));
    row.emplace_back(scores.coverage.value_or(NAN));
    if (residuals) row.emplace_back(scores.residual.value_or(NAN));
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
            with_interval({std::string(name), scores.method, std::int64_t{step.known_ratings}}, scores.*measure));
      }
    }
  }
  return curves_table(std::move(rows));
}

std::string against_best_baseline(const std::vector<RatingScores>& all, int splits) {
  const RatingScores& baseline = *std::ranges::min_element(all, {}, [](const RatingScores& scores) {
    return std::pair(scores.role != RatingRole::baseline, scores.rmse.value);
  });
  return format("Over {}, {} has an RMSE of {:.3f}. The best baseline, {}, has {:.3f}.", counted(splits, "80/20 split"),
                all.front().method, all.front().rmse.value, baseline.method, baseline.rmse.value);
}

Json source_verdict(const SourceVerdict& verdict) {
  const auto outcome = static_cast<std::size_t>(verdict.outcome);
  const SourceEffect& effect = verdict.over_best;
  const Interval& difference = effect.difference;
  const char* const finding =
      std::array{"The source helped", "The source hurt",
                 effect.is_loss() ? "The source did not help" : "The source made no measurable difference",
                 "There are too few ratings to tell whether the source helps"}
          .at(outcome);
  std::string text = format(
      "{}: the RMSE is {:.3f} with it, and {:.3f} for the best method without it ({}). The difference is {} (95% "
      "interval {} to {}).",
      finding, verdict.rmse, effect.rival_rmse, effect.rival, with_sign(difference.value, 3),
      with_sign(difference.low, 3), with_sign(difference.high, 3));
  if (effect.is_gain() && !verdict.over_shuffled.is_gain()) {
    text += format(
        " The source's codebook with its cells shuffled has {:.3f}, so the gain cannot be credited to its pattern.",
        verdict.over_shuffled.rival_rmse);
  } else if (verdict.outcome == SourceOutcome::no_difference && !effect.is_loss() &&
             difference.low * difference.high > 0) {
    text += format(" That is under {:g}% of the RMSE, too little to count.", 100 * least_measurable_share);
  }
  return verdict_json(std::array{"helped", "hurt", "no_difference", "too_few"}.at(outcome), text, difference);
}

Report comparison_report(const std::vector<RatingScores>& scores, int splits, std::string_view kind) {
  return {.summary = {against_best_baseline(scores, splits)},
          .tables = {rating_comparison(scores, kind == "transfer")},
          .details = {{"kind", kind}, {"measures", {"rmse", "mae"}}, {"splits", splits}}};
}

}  // namespace

Response evaluate_transfer_task(const Call& call) {
  const auto options = call.options<EvaluateTransferOptions>();
  options.check();
  if (options.codebook_from == CodebookOrigin::target)
    call.notes.add("--codebook-from has no effect here: the row 'no source' is the fit from the target.");
  const Input& input = call.input("target");
  const Ratings target = ratings_to_split(input, call.notes);
  const auto source = read_source(call, target, options, call.progress.part(0, 0.05));
  if (!source) {
    throw DataError({input.name},
                    "The source is the target, or a codebook made from it, so there is nothing to compare. With any "
                    "other source, the row 'no source' measures this fit.");
  }
  if (source->source.factorised() == nullptr) {
    call.notes.add(
        "A saved codebook has no ids. If it was made from some of the target's ratings, the verdict flatters it.");
  }
  const EvaluationPlan plan{options.splits, !options.verdict_only, !options.verdict_only && !options.no_curves};
  const TransferEvaluation evaluation =
      compare_transfer(source->source, target, options, plan, call.progress.part(0.05, 1));

  if (std::isnan(evaluation.verdict.over_best.difference.low)) {
    throw DataError({input.name},
                    "The verdict compares users, so it needs held-out ratings from at least 2, and these come from 1.");
  }
  Report report = comparison_report(evaluation.scores, options.splits, "transfer");
  report.details["verdict"] = source_verdict(evaluation.verdict);
  report.summary.push_back(report.details["verdict"]["text"].get<std::string>());
  if (evaluation.verdict.outcome == SourceOutcome::hurt)
    report.summary.emplace_back("A tuned fit leaves out a source that clearly hurts on its own validation ratings.");
  if (plan.curve && options.splits > most_curve_splits)
    call.notes.add(format("The curves use the first {} splits.", most_curve_splits));
  if (plan.curve) report.tables.push_back(known_ratings_curves(evaluation.curve));
  return {std::move(report)};
}

Response evaluate_factors_task(const Call& call) {
  const auto options = call.options<EvaluateFactorOptions>();
  const Ratings ratings = ratings_to_split(call.input("ratings"), call.notes);
  return {
      comparison_report(compare_factors(ratings, options, options.splits, call.progress), options.splits, "factors")};
}

}  // namespace kindling
