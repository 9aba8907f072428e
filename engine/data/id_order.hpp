#pragma once

#include <vector>

#include "data/id_map.hpp"

namespace kindling {

/// The numbers of `ids` in an order that the ids alone decide: shorter ones first, so that 2 comes before 10. Folds,
/// random starts and ties all go by number, so a fit numbers its rows like this and not as a file happened to.
std::vector<int> canonical_order(const IdMap& ids);

}  // namespace kindling
