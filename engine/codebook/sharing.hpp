#pragma once

#include <vector>

#include "codebook/codebook.hpp"

namespace kindling {

/// The average of one person is their own ratings, and of two, either can work out the other's.
constexpr int fewest_people_a_shared_cluster = 3;

/// `codebooks` with each user cluster of too few people joined to the one most like it. They keep one common shape.
/// Throws a `DataError` if the source itself has too few.
std::vector<Codebook> for_sharing(std::vector<Codebook> codebooks);

/// For files that do not say: the fewest people, from `at_least` up, whom the clusters could share out as they do.
int people_behind(const std::vector<Codebook>& codebooks, int at_least = 1);

}  // namespace kindling
