#pragma once

#include <optional>

#include "reading/pairs.hpp"

namespace kindling {

/// From pairs, counts or ratings, as a list or a grid. Without `min_rating`, one is chosen from the scale and noted.
Likes read_likes(const Input& input, std::optional<double> min_rating, Notes& notes);

}  // namespace kindling
