#include <cmath>

#include "core/results.hpp"
#include "core/text.hpp"
#include "kindling/error.hpp"
#include "transfer/comparison.hpp"
#include "transfer/model/prepare_source.hpp"

namespace kindling {
namespace {

void declare_splits(Options& options, int& splits) {
  options.integer("splits", splits, {1, 100}, "How many 80/20 splits of the ratings to average over");
}

Ratings ratings_to_split(Ratings given) {
  Ratings ratings = canonical_ratings(std::move(given)).rated;
  if (std::ssize(ratings.entries) >= fewest_to_evaluate) return ratings;
  throw DataError({ratings.name}, format("Holding ratings out needs at least {} of them, and there are {}.",
                                         fewest_to_evaluate, ratings.entries.size()));
}

Comparison rating_comparison(std::string_view kind, int splits) {
  return {.kind = std::string(kind), .measures = {"rmse", "mae"}, .splits = splits};
}

std::vector<CurvePoint> known_ratings_curves(const std::vector<CurveStep>& curve) {
  std::vector<CurvePoint> points;
  for (std::size_t measure = 0; const char* const name : {"known_ratings", "known_ratings_mae"}) {
    for (std::size_t method = 0; method < curve.front().scores.size(); ++method) {
      for (const CurveStep& step : curve) {
        const MethodScores& scores = step.scores[method];
        points.push_back(
            curve_point(name, scores.method, static_cast<double>(step.known_ratings), scores.measures[measure]));
      }
    }
    ++measure;
  }
  return points;
}

}  // namespace

void FactorProtocol::declare(Options& options) { declare_splits(options, splits); }

void TransferProtocol::declare(Options& options) {
  declare_splits(options, splits);
  options.flag("verdict-only", verdict_only, "Only say whether the source helped: no variants, controls or curves");
  options.flag("no-curves", no_curves, "Leave out the curve over how many ratings are known");
}

Comparison evaluate_transfer(TransferData data, const TransferOptions& options, const TransferProtocol& protocol,
                             const Progress& progress) {
  check_transfer_options(options);
  check_options(protocol);
  Comparison comparison = rating_comparison(TransferModel::kind_name, protocol.splits);
  Notes& notes = comparison.notes;
  if (options.codebook_from == CodebookOrigin::target)
    notes.add(
        format("{} has no effect here: the row 'no source' is the fit from the target.", mention("codebook-from")));
  const Ratings target = ratings_to_split(std::move(data.target));
  const auto source =
      prepare_source(std::move(data.source), target, data.earlier, options, notes, progress.part(0, 0.05));
  if (!source) {
    throw DataError({target.name},
                    "The source is the target, or a codebook made from it, so there is nothing to compare. With any "
                    "other source, the row 'no source' measures this fit.");
  }
  if (source->source.factorised() == nullptr)
    notes.add(
        "A saved codebook has no ids. If it was made from some of the target's ratings, the verdict flatters it.");

  const EvaluationPlan plan{protocol.splits, !protocol.verdict_only, !protocol.verdict_only && !protocol.no_curves};
  TransferEvaluation found = compare_transfer(source->source, target, options, plan, progress.part(0.05, 1));
  if (std::isnan(found.verdict.low)) {
    throw DataError({target.name},
                    "The verdict compares users, so it needs held-out ratings from at least 2, and these come from 1.");
  }
  comparison.methods = std::move(found.scores);
  comparison.verdict = found.verdict;
  if (plan.curve) comparison.curves = known_ratings_curves(found.curve);
  if (plan.curve && plan.splits > most_curve_splits)
    notes.add(format("The curves use the first {} splits.", most_curve_splits));
  return comparison;
}

Comparison evaluate_factors(Ratings ratings, const FactorOptions& options, const FactorProtocol& protocol,
                            const Progress& progress) {
  check_options(options);
  check_options(protocol);
  Comparison comparison = rating_comparison(FactorModel::kind_name, protocol.splits);
  comparison.methods = compare_factors(ratings_to_split(std::move(ratings)), options, protocol.splits, progress);
  return comparison;
}

}  // namespace kindling
