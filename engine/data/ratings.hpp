#pragma once

#include <algorithm>
#include <vector>

#include "data/id_map.hpp"
#include "kindling/message.hpp"
#include "reading/input.hpp"

namespace kindling {

struct Rating {
  int user = 0;
  int item = 0;
  float value = 0;
};

struct RatingScale {
  double low = 0;
  double high = 0;
  double step = 0;  ///< between neighbouring levels; 0 where the scale is continuous

  double clamp(double rating) const { return std::clamp(rating, low, high); }
};

/// A sparse user-by-item matrix. A grid's empty rows and columns have ids but no entries.
struct Ratings {
  IdMap users;
  IdMap items;
  std::vector<Rating> entries;  ///< at least one, at most one a pair, in no promised order
  RatingScale scale;
};

/// From a list, a grid or Matrix Market.
Ratings read_ratings(const Input& input, Notes& notes);

}  // namespace kindling
