#include "transfer/verdict.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "evaluation/rating_errors.hpp"
#include "transfer/tuning/validation.hpp"

namespace kindling {
namespace {

/// With fewer test ratings than this, an interval from resampling them cannot itself be trusted.
constexpr std::size_t fewest_for_a_verdict = 50;
/// "No difference" is said only if the interval is narrow enough to show a gain of this share of the RMSE.
constexpr double widest_telling_margin = 0.03;

/// Resampling users shows the ratings' scatter, but not the luck of the fits. Each split is fitted with another seed,
/// so the scatter between splits shows both, though roughly. The interval is the wider of the two.
Interval with_luck_of_seed(const Interval& resampled, std::span<const double> by_split) {
  const double resampled_margin = (resampled.high - resampled.low) / 2;
  // One split cannot show that luck, which is then taken to be as large as the ratings' scatter.
  double margin = std::numbers::sqrt2 * resampled_margin;
  if (by_split.size() > 1) {
    const Interval between = mean_interval(by_split);
    margin = between.high - between.value;
  }
  return {resampled.value, std::min(resampled.low, resampled.value - margin),
          std::max(resampled.high, resampled.value + margin)};
}

/// The RMSE with the source less that of another method: negative where the source helps.
struct SourceEffect {
  double rival_rmse = 0;
  Interval difference;

  /// Beyond the interval, and large enough to matter.
  bool is_gain() const { return difference.high < 0 && -difference.value > least_measurable_share * rival_rmse; }
  bool is_loss() const { return difference.low > 0 && difference.value > least_measurable_share * rival_rmse; }
};

SourceEffect effect_over(const TestErrors& rival, const VerdictEvidence& evidence, const Random& random) {
  const std::span<const double> own = evidence.with_source.errors;
  const std::span<const double> other = rival.errors;
  std::vector<double> by_split;
  std::size_t first = 0;
  for (const std::size_t end : evidence.tested.split_ends) {
    by_split.push_back(root_mean_square(own.subspan(first, end - first)) -
                       root_mean_square(other.subspan(first, end - first)));
    first = end;
  }
  return {root_mean_square(other),
          with_luck_of_seed(paired_rmse_difference(evidence.tested.ratings, own, other, random), by_split)};
}

}  // namespace

Verdict judge_source(const VerdictEvidence& evidence, const Random& random) {
  const SourceEffect effect = effect_over(evidence.best_without_source, evidence, random);
  Verdict verdict{Finding::too_few, effect.difference.value, effect.difference.low, effect.difference.high,
                  evidence.best_without_source.method};
  if (effect.is_gain()) {
    const SourceEffect over_shuffled = effect_over(evidence.shuffled, evidence, random);
    if (!over_shuffled.is_gain()) verdict.shuffled = over_shuffled.rival_rmse;
  }
  if (evidence.tested.ratings.size() < fewest_for_a_verdict) return verdict;

  const double margin = (effect.difference.high - effect.difference.low) / 2;
  const double worthwhile = widest_telling_margin * effect.rival_rmse;
  if (effect.is_gain() && !verdict.shuffled) {
    verdict.outcome = Finding::helped;
  } else if (effect.is_loss() && effect_over(evidence.same_without_source, evidence, random).is_loss()) {
    verdict.outcome = Finding::hurt;
  } else if (margin <= worthwhile || effect.is_loss()) {
    verdict.outcome = Finding::no_difference;
  }
  return verdict;
}

}  // namespace kindling
