#include "transfer/tuning/blending.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/reproducible.hpp"

namespace kindling {
namespace {

constexpr double largest_similar_weight = 2;

/// How much of `direction` best explains `residuals`: least squares from 0 to `furthest`, with a normal prior around
/// `usual`, rounded to a hundredth so that it can be typed.
double best_step(const Eigen::ArrayXd& residuals, const Eigen::ArrayXd& direction, double usual, double furthest) {
  const double prior_deviation = furthest / 5;
  const double prior_weight = (average(residuals.square()) + 1e-30) / (prior_deviation * prior_deviation);
  const double step =
      (total(direction * residuals) + prior_weight * usual) / (total(direction.square()) + prior_weight);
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
