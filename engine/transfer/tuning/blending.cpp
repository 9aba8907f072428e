#include "transfer/tuning/blending.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/reproducible.hpp"

namespace kindling {
namespace {

constexpr double largest_similar_weight = 2;
/// The standard deviation of a weight's prior, as a share of its range. Few ratings get a firmer one: each is also
/// learnt from in the other folds, so their luck counts twice, and following it predicts worse than the usual weights
/// do.
constexpr double usual_prior_share = 0.2;
constexpr double firm_prior_share = 0.07;
constexpr Index few_ratings = 1000;

/// How much of `direction` best explains `residuals`: least squares from 0 to `furthest`, with a normal prior around
/// `usual`, rounded to a hundredth so that it can be typed.
double best_step(const Eigen::ArrayXd& residuals, const Eigen::ArrayXd& direction, double usual, double furthest) {
  const double prior_deviation = furthest * (residuals.size() < few_ratings ? firm_prior_share : usual_prior_share);
  const double agreement = total(direction * residuals);
  const double length = total(direction.square()) + 1e-30;
  const double noise = average((residuals - std::clamp(agreement / length, 0.0, furthest) * direction).square());
  const double prior_weight = (noise + 1e-30) / (prior_deviation * prior_deviation);
  const double step = (agreement + prior_weight * usual) / (length + prior_weight);
  return std::round(std::clamp(step, 0.0, furthest) * 100) / 100;
}

template <class Part>
Eigen::ArrayXd by_trial(const Trials& trials, const Part& part) {
  return Eigen::ArrayXd::NullaryExpr(std::ssize(trials), [&](Index at) { return part(trials[at]); });
}

}  // namespace

Eigen::ArrayXd predictions_of(const Trials& trials) {
  return by_trial(trials, [](const Trial& trial) { return trial.estimate.rating(); });
}

Blending::Blending(const Trials& own, const RatingScale& scale, const Settings& settings)
    : Blending(by_trial(own, [](const Trial& trial) { return trial.truth; }),
               by_trial(own, [](const Trial& trial) { return trial.estimate.rating() - trial.estimate.similar_items; }),
               by_trial(own, [](const Trial& trial) { return trial.estimate.similar_items; }), scale, settings) {}

Blending::Blending(Eigen::ArrayXd truths, Eigen::ArrayXd factors, Eigen::ArrayXd similar, const RatingScale& scale,
                   const Settings& settings)
    : truths_(std::move(truths)),
      factors_(std::move(factors)),
      similar_(std::move(similar)),
      scale_(scale),
      settings_(settings),
      similar_weight_(settings.usual.similar_items) {
  if (settings.fit_similar_items)
    similar_weight_ = best_step(truths_ - factors_, similar_, similar_weight_, largest_similar_weight);
}

Blending Blending::at(const std::vector<int>& ratings) const {
  return {truths_(ratings), factors_(ratings), similar_(ratings), scale_, settings_};
}

BlendWeights Blending::weights_for(const Eigen::ArrayXd& transferred) const {
  if (!settings_.fit_blend) return {settings_.usual.blend, similar_weight_};
  const Eigen::ArrayXd own = factors_ + similar_weight_ * similar_;
  return {best_step(truths_ - own, transferred - own, settings_.usual.blend, 1), similar_weight_};
}

Eigen::ArrayXd Blending::errors(const Eigen::ArrayXd& transferred, const BlendWeights& weights) const {
  const auto blended =
      weights.blend * transferred + (1 - weights.blend) * (factors_ + weights.similar_items * similar_);
  return blended.max(scale_.low).min(scale_.high) - truths_;
}

}  // namespace kindling
