#pragma once

#include "data/table.hpp"

namespace kindling {

/// Whether a table of users and items is a list or a grid. Throws where it could as well be either.
/// Only where `needs_values` is false can two columns be a list.
Layout choose_layout(const Table& table, bool needs_values);

struct GridLabels {
  bool across = false;  ///< the first row names the columns
  bool down = false;    ///< the first column names the rows
};

GridLabels find_grid_labels(const Table& table);

}  // namespace kindling
