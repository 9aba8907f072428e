#pragma once

#include <functional>
#include <optional>
#include <span>

#include "factorization/estimate.hpp"
#include "kindling/ratings.hpp"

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

/// Tuning has a seed of its own. On little data many settings nearly tie, and if the user's seed broke the tie, no
/// amount of sampling would bring two fits together. It is the default seed, so that the default fit can reuse tuning's
/// work.
constexpr std::uint64_t tuning_seed = 1;

/// One fold of a large matrix, up to five of a small one, none of a tiny one.
std::vector<Fold> validation_folds(const RatingMatrix& ratings);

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

/// Chooses settings on some of the held-out ratings, and returns their errors on others. Ratings are numbered through
/// the folds, as `over_folds` joins them.
using ChooseAndTest = std::function<Eigen::ArrayXd(const std::vector<int>& choosing, const std::vector<int>& tested)>;

/// The ratings that chose a setting flatter it. So each is predicted with what the rest of its own fold would have
/// chosen. The other folds have no say, since their models learnt from it.
double rmse_without_bias(const std::vector<Fold>& folds, const ChooseAndTest& errors_after_choosing);

/// The model's `rmse` beside the baselines'.
RatingValidation validation_of(double rmse, const std::vector<Fold>& folds);

}  // namespace kindling
