#pragma once

#include "factorization/estimate.hpp"

namespace kindling {

/// The positions of `keys` from the largest key down; equal keys keep their order.
std::vector<int> falling_order(const std::vector<double>& keys);

/// How many ratings each of the first `items` has in `known`.
std::vector<double> ratings_by_item(const Sparse& known, Index items);

/// Each item's place, from 1, by how many ratings it has in `known`.
std::vector<int> popularity_ranks(const Sparse& known, Index items);

/// The `top` items with the highest `ratings`, leaving out those in `rated`. Ties go to the more popular.
std::vector<int> best_unrated_items(const Floats& ratings, const RatedLine& rated, const std::vector<int>& popularity,
                                    Index top);

}  // namespace kindling
