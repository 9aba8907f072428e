#pragma once

#include <optional>
#include <string_view>

#include "reading/table.hpp"

namespace kindling {

struct IdColumns {
  std::size_t left = 0;
  std::size_t right = 1;
};

/// Settles a list's header and finds the user and the `second` id: by name, or else the first two columns.
IdColumns find_id_columns(Table& table, Role second, std::string_view noun);

/// The column of ratings or counts, if there is one. Throws if several could be.
std::optional<std::size_t> find_value_column(const Table& table, IdColumns ids);

}  // namespace kindling
