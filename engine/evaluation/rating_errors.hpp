#pragma once

#include <span>
#include <vector>

#include "core/random.hpp"
#include "evaluation/interval.hpp"
#include "kindling/data.hpp"

namespace kindling {

struct RatingSplit {
  std::vector<Rating> train;  ///< in random order, so that any first part of it is a random sample
  std::vector<Rating> test;
};

/// Holds out one of `parts` equal parts. Splits 0 to `parts` - 1 hold out different parts of one shuffle, so between
/// them they test every rating once; later splits shuffle afresh.
RatingSplit split_ratings(std::span<const Rating> ratings, int parts, int split, const Random& random);

double root_mean_square(std::span<const double> errors);
double mean_absolute(std::span<const double> errors);

/// The RMSE of `first` minus that of `second`, two methods' errors on the same ratings. One user's errors are not
/// independent, so the interval comes from resampling whole users, the same ones for both methods. One user
/// gives no interval, and its ends are NaN.
Interval paired_rmse_difference(std::span<const Rating> ratings, std::span<const double> first,
                                std::span<const double> second, Random random);

}  // namespace kindling
