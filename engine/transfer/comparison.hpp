#pragma once

#include <string>

#include "evaluation/interval.hpp"
#include "transfer/options.hpp"
#include "transfer/verdict.hpp"

namespace kindling {

// The measures are the RMSE and the MAE over the test ratings of all splits, with intervals from the scatter between
// the splits.

/// Every method, fitted on only this many of the training ratings.
struct CurveStep {
  Index known_ratings = 0;
  std::vector<MethodScores> scores;
};

struct TransferEvaluation {
  std::vector<MethodScores> scores;  ///< first the pipeline that the options describe, then the same without the source
  std::vector<CurveStep> curve;
  Verdict verdict;
};

struct EvaluationPlan {
  int splits = 5;
  bool all_methods = true;  ///< or only what the verdict needs, with the cheap baselines
  bool curve = true;
};

constexpr Index fewest_to_evaluate = 10;
constexpr int most_curve_splits = 3;

/// Each split holds out a fifth of the target's ratings, and every method is tuned and fitted on the rest, with a
/// seed of its own.
TransferEvaluation compare_transfer(const Source& source, const Ratings& target, const TransferOptions& options,
                                    const EvaluationPlan& plan, const Progress& progress = {});

/// The factorisation that `options` name comes first.
std::vector<MethodScores> compare_factors(const Ratings& ratings, const FactorOptions& options, int splits,
                                          const Progress& progress = {});

}  // namespace kindling
