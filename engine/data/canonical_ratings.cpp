#include "data/canonical_ratings.hpp"

#include <algorithm>
#include <utility>

#include "data/id_order.hpp"

namespace kindling {
namespace {

/// Renumbers one side of `entries`, and leaves in `ids` only those with a rating.
CanonicalIds renumber_side(IdMap& ids, std::vector<Rating>& entries, int Rating::* side) {
  std::vector<char> is_rated(static_cast<std::size_t>(ids.size()));
  for (const Rating& rating : entries) is_rated[rating.*side] = 1;
  std::vector<int> order = canonical_order(ids);
  std::ranges::stable_partition(order, [&](int number) { return is_rated[number] != 0; });

  CanonicalIds canonical{{}, std::vector<int>(order.size())};
  IdMap rated;
  for (const int number : order) {
    canonical.as_listed[number] = canonical.all.add(ids[number]);
    if (is_rated[number] != 0) rated.add(ids[number]);
  }
  for (Rating& rating : entries) rating.*side = canonical.as_listed[rating.*side];
  ids = std::move(rated);
  return canonical;
}

}  // namespace

CanonicalRatings canonical_ratings(Ratings read) {
  CanonicalIds users = renumber_side(read.users, read.entries, &Rating::user);
  CanonicalIds items = renumber_side(read.items, read.entries, &Rating::item);
  return {std::move(read), std::move(users), std::move(items)};
}

}  // namespace kindling
