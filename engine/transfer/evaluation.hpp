#pragma once

#include <string>

#include "metrics/interval.hpp"
#include "transfer/options.hpp"

namespace kindling {

enum class RatingRole : std::uint8_t { kindling, ablation, baseline };

/// One method's measures on the test ratings: the means over the splits, with their intervals.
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

enum class SourceVerdict : std::uint8_t { helped, hurt, no_difference };

struct TransferEvaluation {
  std::vector<RatingScores> scores;  ///< first the pipeline that the options describe, then the same without the source
  std::vector<CurveStep> curve;
  double pooled_rmse = 0;   ///< with the source, over the test ratings of all splits together
  Interval source_effect;   ///< on that RMSE; negative where the source helps
  Interval pattern_effect;  ///< the same against the shuffled codebook

  SourceVerdict judge(const Interval& effect) const;

  /// A small target overfits codebooks of its own, so that any other would seem to help. A source has to beat its
  /// shuffled self as well.
  SourceVerdict verdict() const;
};

struct EvaluationPlan {
  int splits = 5;
  bool all_methods = true;  ///< or only what the verdict needs, with the cheap baselines
  bool curve = true;
};

constexpr Index fewest_to_evaluate = 10;
constexpr int most_curve_splits = 3;

/// Each split holds out a fifth of the target's ratings, and every method is tuned and fitted on the rest.
TransferEvaluation evaluate_transfer(const Source& source, const Ratings& target, const TransferOptions& options,
                                     const EvaluationPlan& plan, const Progress& progress = {});

/// The factorisation that `options` name comes first.
std::vector<RatingScores> evaluate_factors(const Ratings& ratings, const FactorOptions& options, int splits,
                                           const Progress& progress = {});

}  // namespace kindling
