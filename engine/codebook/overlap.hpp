#pragma once

#include <optional>

#include "factorization/rating_matrix.hpp"

namespace kindling {

/// One rating that is in both files, by each one's own indices and on its own scale.
struct SharedRating {
  Rating in_source;
  Rating in_target;
};

/// A target may be cut from its source, or be a copy of it. A codebook would then know the ratings that are held out.
using Overlap = std::vector<SharedRating>;

/// Empty where the ids meet only by chance, as two files' row numbers do. `source` is `source_ids` as a matrix.
Overlap find_overlap(const RatingMatrix& source, const Ratings& source_ids, const Ratings& target);

/// The source less the shared ratings that `train`, a part of the target, lacks. Nothing if it lacks none.
std::optional<RatingMatrix> without_held_out(const RatingMatrix& source, const Overlap& overlap,
                                             const RatingMatrix& train);

}  // namespace kindling
