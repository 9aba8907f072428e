#pragma once

#include <vector>

#include "core/random.hpp"
#include "core/sparse.hpp"

namespace kindling {

/// The users that split number `split` holds out: a random tenth. Each run of ten splits holds every user out once.
std::vector<int> test_users(int users, int split, const Random& random);

/// Deals the rows of `likes` into `count` folds, each with its share of the active users and of the quiet ones,
/// so that a few folds already have the like rate of the whole.
std::vector<std::vector<int>> balanced_folds(const Sparse& likes, int count, Random random);

}  // namespace kindling
