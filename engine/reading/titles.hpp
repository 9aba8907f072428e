#pragma once

#include <string>
#include <vector>

#include "data/id_map.hpp"
#include "kindling/message.hpp"
#include "reading/input.hpp"

namespace kindling {

struct Titles {
  IdMap items;
  std::vector<std::string> texts;  ///< one an item
};

/// A row an item: its id and its title, among any other columns.
Titles read_titles(const Input& input, Notes& notes);

/// The title of each of `items`, or an empty string where the file has none.
std::vector<std::string> read_titles(const Input& input, const IdMap& items, Notes& notes);

}  // namespace kindling
