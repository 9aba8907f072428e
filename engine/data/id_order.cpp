#include "data/id_order.hpp"

#include <algorithm>
#include <numeric>
#include <string_view>
#include <utility>

namespace kindling {

std::vector<int> canonical_order(const IdMap& ids) {
  std::vector<int> order(static_cast<std::size_t>(ids.size()));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](int number) { return std::pair(ids[number].size(), std::string_view(ids[number])); });
  return order;
}

std::vector<int> put_in_canonical_order(IdMap& ids) {
  const std::vector<int> order = canonical_order(ids);
  IdMap ordered;
  for (const int number : order) ordered.add(ids[number]);
  ids = std::move(ordered);
  return places_in(order);
}

std::vector<int> places_in(const std::vector<int>& order) {
  std::vector<int> places(order.size());
  for (int place = 0; place < std::ssize(order); ++place) places[order[place]] = place;
  return places;
}

}  // namespace kindling
