#pragma once

#include <functional>
#include <optional>
#include <span>

#include "transfer/estimate.hpp"

namespace kindling {

/// Ratings to fit on, and others that are held out to judge the fit.
struct Fold {
  RatingMatrix train;
  std::vector<Rating> held_out;
};

/// With fewer ratings than this, validation would choose by chance, and fixed defaults are better.
constexpr Index fewest_to_tune = 100;

/// Even on a large target another seed moves an RMSE by about this share of it, which resampling does not show.
constexpr double least_measurable_share = 0.002;

/// One fold of a large matrix, up to five of a small one, none of a tiny one.
std::vector<Fold> validation_folds(const RatingMatrix& ratings, std::uint64_t seed);

/// A held-out rating and what was predicted for it.
struct Trial {
  double truth = 0;
  Estimate estimate;
};

using Trials = std::vector<Trial>;

Trials try_on(std::span<const Rating> ratings, const std::function<Estimate(int user, int item)>& estimate);

template <class Fitted>
Trials trials_of(const Fitted& fitted, std::span<const Rating> ratings) {
  return try_on(ratings, [&](int user, int item) { return fitted.estimate(user, item); });
}

/// `run(fold)` for each fold's number, on all cores, one after the other in the result.
Trials over_folds(Index folds, const std::function<Trials(Index fold)>& run);

/// Prediction, kept inside the scale, minus truth.
std::vector<double> errors_of(const Trials& trials, const RatingScale& scale);
double rmse_of(const Trials& trials, const RatingScale& scale);

/// The share of the truths within `width` standard deviations of their predictions.
double coverage_of(const Trials& trials, const RatingScale& scale, double width);

/// The width at which that share is `interval_coverage`.
double calibrated_width(const Trials& trials, const RatingScale& scale);

/// RMSEs on the held-out ratings. The settings were chosen on the same ratings, so the model's is a little flattering.
struct Validation {
  Index ratings = 0;
  double rmse = 0;
  double offsets_rmse = 0;
  double mean_rmse = 0;
  std::optional<double> target_only_rmse{};
};

Validation validation_of(const Trials& trials, const std::vector<Fold>& folds);

}  // namespace kindling
