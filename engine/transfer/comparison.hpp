#pragma once

#include <string>

#include "evaluation/interval.hpp"
#include "transfer/options.hpp"
#include "transfer/verdict.hpp"

namespace kindling {

enum class RatingRole : std::uint8_t { kindling, ablation, baseline };

/// One method's measures over the test ratings of all splits, with intervals from the scatter between the splits.
struct RatingScores {
  std::string method;
  RatingRole role = RatingRole::baseline;
  Interval rmse;
  Interval mae;
  std::optional<double> coverage{};  ///< of its intervals, where it has any
  std::optional<double> residual{};  ///< of hard transfer: the root of Eq. 7 a known rating
};

/// Every method, fitted on only this many of the training ratings.
struct CurveStep {
  Index known_ratings = 0;
  std::vector<RatingScores> scores;
};

struct TransferEvaluation {
  std::vector<RatingScores> scores;  ///< first the pipeline that the options describe, then the same without the source
  std::vector<CurveStep> curve;
  SourceVerdict verdict;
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
std::vector<RatingScores> compare_factors(const Ratings& ratings, const FactorOptions& options, int splits,
                                          const Progress& progress = {});

}  // namespace kindling
