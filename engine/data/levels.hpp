#pragma once

#include "kindling/data.hpp"

namespace kindling {

/// 0.1 for the float nearest to it, and not 0.10000000149.
double as_written(float value);

/// The distinct values of some ratings in rising order, and how often each occurs.
struct Levels {
  std::vector<float> values;
  std::vector<std::int64_t> counts;

  explicit Levels(const std::vector<Rating>& entries);

  /// How many lie from `low` to `high`.
  std::int64_t within(double low, double high) const;
  std::int64_t total() const;
};

/// From the lowest level to the highest.
RatingScale scale_of(const std::vector<float>& levels);

/// Throws a `DataError` for ratings that are too close together for their size.
void require_resolution(const RatingScale& scale, const std::string& name);

/// Leaves the last entry for each pair, in their order, and returns how many others there were.
/// With `add_up`, the one left holds their sum.
std::int64_t merge_repeats(Ratings& ratings, bool add_up);

}  // namespace kindling
