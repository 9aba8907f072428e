#pragma once

#include <string_view>
#include <vector>

#include "kindling/data.hpp"
#include "kindling/id_map.hpp"
#include "kindling/message.hpp"

namespace kindling {

/// The ids of one file, with its name for messages.
struct NamedIds {
  const IdMap& ids;
  std::string_view file;
};

/// For each id of `from`, its number in `to`, or -1. Notes how many of these `noun`s ("user") match
/// where not all do, and throws a `DataError` that shows an id from each file where none does.
std::vector<int> match_ids(NamedIds from, NamedIds to, std::string_view noun, Notes& notes);

/// The title of each of `items`, or an empty string where there is none. Without `titles`, nothing.
std::vector<std::string> titles_of(const std::optional<Titles>& titles, const IdMap& items, Notes& notes);

}  // namespace kindling
