#pragma once

#include <vector>

#include "kindling/id_map.hpp"

namespace kindling {

/// The numbers of `ids` in an order that the ids alone decide: shorter ones first, so that 2 comes before 10. Folds,
/// random starts and ties all go by number, so a fit numbers its rows like this and not as a file happened to.
std::vector<int> canonical_order(const IdMap& ids);

/// Renumbers `ids` in that order. Returns the new number for each old one.
std::vector<int> put_in_canonical_order(IdMap& ids);

/// For each number, its place in `order`.
std::vector<int> places_in(const std::vector<int>& order);

}  // namespace kindling
