#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kindling/data.hpp"
#include "kindling/id_map.hpp"
#include "kindling/message.hpp"
#include "kindling/options.hpp"
#include "reading/input.hpp"

namespace kindling {

/// Works out the schema. Id-like and free-text columns are left out, with a note. So are those that vary within a user
/// and the `taken` ones, which hold the likes; after that the schema may be empty.
Attributes read_attributes(const Input& input, Notes& notes, const std::vector<std::size_t>& taken = {});

/// New users under a known schema. Unknown columns and values are counted and noted.
Attributes read_attributes(const Input& input, const AttributeSchema& schema, Notes& notes);

}  // namespace kindling
