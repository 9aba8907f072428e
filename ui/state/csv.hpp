#pragma once

#include <span>
#include <string>
#include <vector>

#include "ui/state/value.hpp"

namespace kindling::ui {

/// One of a report's tables, exactly as the command line would write it.
std::string table_csv(const Value& records);

/// Ratings with a row a user. `values` runs row by row, with NaN for a blank.
std::string grid_csv(const std::vector<std::string>& users, std::vector<std::string> items,
                     std::span<const float> values);

}  // namespace kindling::ui
