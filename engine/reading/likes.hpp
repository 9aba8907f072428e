#pragma once

#include <optional>

#include "reading/pairs.hpp"

namespace kindling {

struct Likes {
  /// Users on the left and items on the right, one entry a like. Those with only low ratings keep their ids.
  Pairs pairs;
  std::optional<double> min_rating;  ///< the threshold used, where the file held ratings
};

/// From pairs, counts or ratings, as a list or a grid. Without `min_rating`, one is chosen from the scale and noted.
Likes read_likes(const Input& input, std::optional<double> min_rating, Notes& notes);

}  // namespace kindling
