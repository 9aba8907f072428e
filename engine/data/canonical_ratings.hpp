#pragma once

#include <vector>

#include "data/ratings.hpp"

namespace kindling {

/// One side's ids, numbered so that the file's order and layout do not show: those with ratings first, and each of the
/// two kinds in `canonical_order`.
struct CanonicalIds {
  IdMap all;
  std::vector<int> as_listed;  ///< their numbers, in the file's order
};

struct CanonicalRatings {
  Ratings rated;  ///< its ids are the first of `users` and of `items`
  CanonicalIds users;
  CanonicalIds items;
};

CanonicalRatings canonical_ratings(Ratings read);

}  // namespace kindling
