#pragma once

#include <optional>

#include "reading/table.hpp"

namespace kindling {

/// Whether a table of users and items is a list or a grid. Throws where it could as well be either.
/// Only where `needs_values` is false are two columns enough for a list.
Layout choose_layout(const Table& table, bool needs_values);

struct GridLabels {
  bool across = false;                ///< the first row names the columns
  std::optional<std::size_t> down{};  ///< the column that names the rows
};

/// Throws where 1, 2, 3 along an edge could as well be ratings.
GridLabels find_grid_labels(const Table& table);

}  // namespace kindling
