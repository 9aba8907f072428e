#pragma once

#include <string>
#include <vector>

#include "core/json.hpp"
#include "core/matrix.hpp"

namespace kindling {

/// `{rows, columns, values}`: the labels, and an array a row. NaN becomes null.
Json matrix_json(const Rows& values, const std::vector<std::string>& row_labels,
                 const std::vector<std::string>& column_labels);

}  // namespace kindling
