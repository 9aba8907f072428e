#pragma once

#include <vector>

#include "kindling/id_map.hpp"
#include "kindling/message.hpp"
#include "reading/input.hpp"

namespace kindling {

/// User and item, every row in the file's order, repeats included.
Pairs read_queries(const Input& input, Notes& notes);

/// User and friend. A link may be listed twice or in both directions.
Pairs read_links(const Input& input, Notes& notes);

/// User, tag and a positive count, one entry a pair.
Pairs read_tags(const Input& input, Notes& notes);

}  // namespace kindling
