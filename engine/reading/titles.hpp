#pragma once

#include <string>
#include <vector>

#include "kindling/id_map.hpp"
#include "kindling/message.hpp"
#include "reading/input.hpp"

namespace kindling {

/// A row an item: its id and its title, among any other columns.
Titles read_titles(const Input& input, Notes& notes);

}  // namespace kindling
