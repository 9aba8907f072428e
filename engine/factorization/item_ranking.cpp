#include "factorization/item_ranking.hpp"

#include <algorithm>
#include <numeric>

namespace kindling {

std::vector<int> falling_order(const std::vector<double>& keys) {
  std::vector<int> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  // A heap sort, because it compiles to a tenth of the code of std::sort.
  std::ranges::partial_sort(order, order.end(), {}, [&](int at) { return std::pair(-keys[at], at); });
  return order;
}

std::vector<double> ratings_by_item(const Sparse& known, Index items) {
  std::vector<double> counts(static_cast<std::size_t>(items));
  for (const int item : std::span(known.innerIndexPtr(), static_cast<std::size_t>(known.nonZeros()))) ++counts[item];
  return counts;
}

std::vector<int> popularity_ranks(const Sparse& known, Index items) {
  const std::vector<int> order = falling_order(ratings_by_item(known, items));
  std::vector<int> ranks(order.size());
  for (int place = 0; place < items; ++place) ranks[order[place]] = place + 1;
  return ranks;
}

std::vector<int> best_unrated_items(const Floats& ratings, const RatedLine& rated, const std::vector<int>& popularity,
                                    Index top) {
  std::vector<int> items;
  items.reserve(popularity.size());
  auto next_rated = rated.others.begin();
  for (int item = 0; item < std::ssize(popularity); ++item) {
    if (next_rated != rated.others.end() && *next_rated == item) {
      ++next_rated;
    } else {
      items.push_back(item);
    }
  }
  const auto end = items.begin() + std::min<Index>(top, std::ssize(items));
  std::ranges::partial_sort(items, end, {}, [&](int item) { return std::pair(-ratings[item], popularity[item]); });
  return {items.begin(), end};
}

}  // namespace kindling
