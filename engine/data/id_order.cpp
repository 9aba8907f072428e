#include "data/id_order.hpp"

#include <algorithm>
#include <numeric>
#include <string_view>
#include <utility>

namespace kindling {

std::vector<int> canonical_order(const IdMap& ids) {
  std::vector<int> order(static_cast<std::size_t>(ids.size()));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int number) { return std::pair(ids[number].size(), std::string_view(ids[number])); });
  return order;
}

}  // namespace kindling
