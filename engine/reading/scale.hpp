#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "data/levels.hpp"
#include "reading/entries.hpp"

namespace kindling {

/// The scale of the other values, if a few lie so far outside it that they must be slips.
std::optional<RatingScale> scale_without_strays(const Levels& levels);

/// What the `scale` option states. Unbounded without it.
ValueBounds stated_bounds(const Input& input);

/// Makes ratings of entries: refuses strays, settles what zeros mean, merges repeats and finds the scale.
/// `counts_possible` adds to the advice for a stray.
Ratings settle_ratings(Entries read, const Input& input, bool counts_possible, Notes& notes);

/// Leaves the last of each repeated pair, with a note.
void keep_last_repeats(Ratings& ratings, const Input& input, Notes& notes);

/// From a list, a grid or Matrix Market.
Ratings read_ratings(const Input& input, Notes& notes);

}  // namespace kindling
