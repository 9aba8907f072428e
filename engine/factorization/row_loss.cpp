#include "factorization/row_loss.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/reproducible.hpp"

namespace kindling {

Index level_count(const RatingScale& scale) {
  constexpr double most = 11;
  if (scale.step <= 0) return scale.high > scale.low ? static_cast<Index>(most) : 2;
  return static_cast<Index>(std::clamp(std::round((scale.high - scale.low) / scale.step) + 1, 2.0, most));
}

float level_of(float rating, const RatingScale& scale, Index levels) {
  if (scale.high <= scale.low) return 0;
  return std::rint(
      static_cast<float>((rating - scale.low) / (scale.high - scale.low) * static_cast<double>(levels - 1)));
}

float threshold_penalty(const FactorSettings& settings) { return settings.offsets ? 5.0F : 0.1F; }

RowLoss::RowLoss(const Factors& model, Side side, Index longest_row)
    : model_(model),
      side_(side),
      targets_(longest_row),
      slopes_(longest_row),
      signs_(longest_row, model.thresholds.cols()),
      thresholds_(longest_row, model.thresholds.cols()) {}

void RowLoss::load(Index row, const RatedLine& line) {
  size_ = line.size();
  auto targets = targets_.head(size_);
  targets = Eigen::Map<const Eigen::ArrayXf>(line.values.data(), size_);
  const Index count = signs_.cols();
  if (count == 0) return;

  const double range = model_.scale.high - model_.scale.low;
  const auto levels_a_point = static_cast<float>(range > 0 ? static_cast<double>(count) / range : 0);
  targets = ((targets - static_cast<float>(model_.scale.low)) * levels_a_point).rint();
  for (Index a = 0; a < count; ++a) {
    // Levels are whole numbers, so this is 1 where the level is at most a and -1 elsewhere.
    signs_.col(a).head(size_) = (2 * (static_cast<float>(a) - targets) + 1).min(1).max(-1);
    if (side_ == Side::users) {
      thresholds_.col(a).head(size_).setConstant(model_.thresholds(row, a));
    } else {
      for (Index at = 0; at < size_; ++at) thresholds_(at, a) = model_.thresholds(line.others[at], a);
    }
  }
}

/// 1 - z, where z = T (theta - score). With c that clipped to [0, 1], h(z) = c (1 - z - c/2) and h'(z) = -c.
auto RowLoss::shortfall(Index a, const PerRatingView& scores) const {
  return 1 - column(signs_, a) * (column(thresholds_, a) - Numbers(scores.data(), size_));
}

float RowLoss::hinge(Index a, const PerRatingView& scores) const {
  const auto clipped = shortfall(a, scores).max(0).min(1);
  return total(clipped * (shortfall(a, scores) - 0.5F * clipped));
}

float RowLoss::value(const PerRatingView& scores) const {
  if (signs_.cols() == 0) return total((scores - targets_.head(size_)).square()) / 2;
  float sum = 0;
  for (Index a = 0; a < signs_.cols(); ++a) sum += hinge(a, scores);
  return sum;
}

PerRatingView RowLoss::slopes(const PerRatingView& scores) {
  auto slopes = slopes_.head(size_);
  if (signs_.cols() == 0) return slopes = scores - targets_.head(size_);
  slopes.setZero();
  for (Index a = 0; a < signs_.cols(); ++a) slopes += column(signs_, a) * shortfall(a, scores).max(0).min(1);
  return slopes;
}

float RowLoss::threshold_slope(Index a, const PerRatingView& scores) const {
  return threshold_penalty(model_.settings) * (thresholds_(0, a) - model_.usual_thresholds[a]) -
         total(column(signs_, a) * shortfall(a, scores).max(0).min(1));
}

float RowLoss::improve_threshold(Index a, const PerRatingView& scores) {
  const float penalty = threshold_penalty(model_.settings);
  const float start = thresholds_(0, a);
  const float slope = threshold_slope(a, scores);
  // Only ratings whose shortfall is, or comes to be, between 0 and 1 bend the loss. For a step of at most `reach`
  // this tent counts each of those at least once, so the step minimises an upper bound and cannot go uphill.
  constexpr float reach = 0.25F;
  const float bending = total((4 - 4 * (shortfall(a, scores) - 0.5F).abs()).max(0).min(1));
  const float moved = start - std::clamp(slope / (bending + penalty), -reach, reach);
  thresholds_.col(a).head(size_).setConstant(moved);
  return moved;
}

}  // namespace kindling
