#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "reading/entries.hpp"

namespace kindling {

/// 0.1 for the float nearest to it, and not 0.10000000149.
double as_written(float value);

/// The distinct values of a file in rising order, and how often each occurs.
struct Levels {
  std::vector<float> values;
  std::vector<std::int64_t> counts;

  explicit Levels(const std::vector<Rating>& entries);

  /// How many lie from `low` to `high`.
  std::int64_t within(double low, double high) const;
  std::int64_t total() const;
};

/// The scale of the other values, if a few lie so far outside it that they must be slips.
std::optional<RatingScale> scale_without_strays(const Levels& levels);

/// What the `scale` option states. Unbounded without it.
ValueBounds stated_bounds(const Input& input);

/// Makes ratings of entries: refuses strays, settles what zeros mean, merges repeats and finds the scale.
/// `counts_possible` adds to the advice for a stray.
Ratings settle_ratings(Entries read, const Input& input, bool counts_possible, Notes& notes);

/// `read_ratings`, which also refuses ratings that are all the same: any model would predict them without error.
Ratings read_ratings_to_fit(const Input& input, Notes& notes);

/// Leaves the last of each repeated pair, with a note.
void keep_last_repeats(Ratings& ratings, const Input& input, Notes& notes);

}  // namespace kindling
