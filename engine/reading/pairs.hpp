#pragma once

#include <vector>

#include "data/id_map.hpp"
#include "kindling/message.hpp"
#include "reading/input.hpp"

namespace kindling {

struct Pair {
  int left = 0;
  int right = 0;
  float weight = 1;
};

/// Rows of two ids, each column numbered apart.
struct Pairs {
  IdMap left;
  IdMap right;
  std::vector<Pair> entries;
};

/// User and item, every row in the file's order, repeats included.
Pairs read_queries(const Input& input, Notes& notes);

/// User and friend. A link may be listed twice or in both directions.
Pairs read_links(const Input& input, Notes& notes);

/// User, tag and a positive count, one entry a pair.
Pairs read_tags(const Input& input, Notes& notes);

}  // namespace kindling
