#pragma once

#include "factorization/factors.hpp"

namespace kindling {

/// A number for each rating of one row.
using PerRatingView = Eigen::Ref<const Eigen::ArrayXf>;

/// How many ordered levels MMMF sees. A fine or continuous scale is binned.
Index level_count(const RatingScale& scale);
float level_of(float rating, const RatingScale& scale, Index levels);

/// The weight of 1/2 offset^2.
constexpr float offset_penalty = 3;

/// The weight of 1/2 (threshold - usual threshold)^2.
float threshold_penalty(const FactorSettings& settings);

/// The loss of one user's or one item's ratings, as a function of their scores: squared for PMF, the
/// smooth hinge for MMMF. One object serves many rows, so that its buffers are allocated once.
class RowLoss {
 public:
  RowLoss(const Factors& model, Side side, Index longest_row);

  void load(Index row, const RatedLine& line);
  float value(const PerRatingView& scores) const;

  /// The derivative by each score, valid until the next call.
  PerRatingView slopes(const PerRatingView& scores);

  /// For a user's row: the derivative of the whole objective by threshold `a`.
  float threshold_slope(Index a, const PerRatingView& scores) const;

  /// For a user's row: moves threshold `a` downhill, and returns where to.
  float improve_threshold(Index a, const PerRatingView& scores);

 private:
  /// An expression holds copies of its operands, and a map is much quicker to copy than a block.
  using Numbers = Eigen::Map<const Eigen::ArrayXf>;

  Numbers column(const Eigen::ArrayXXf& numbers, Index a) const { return {numbers.data() + a * numbers.rows(), size_}; }
  auto shortfall(Index a, const PerRatingView& scores) const;
  float hinge(Index a, const PerRatingView& scores) const;

  const Factors& model_;
  Side side_;
  Index size_ = 0;
  Eigen::ArrayXf targets_;  ///< the ratings for PMF, their levels for MMMF
  Eigen::ArrayXf slopes_;
  Eigen::ArrayXXf signs_;       ///< ratings x thresholds: T of Eq. 2
  Eigen::ArrayXXf thresholds_;  ///< ratings x thresholds: those of each rating's user
};

}  // namespace kindling
