#pragma once

#include <vector>

#include "kindling/data.hpp"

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

/// Throws a `DataError` for ratings that nothing can be fitted to.
CanonicalRatings canonical_ratings(Ratings given);

}  // namespace kindling
