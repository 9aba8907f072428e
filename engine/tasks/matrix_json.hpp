#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kindling/json.hpp"
#include "kindling/matrix.hpp"
#include "kindling/message.hpp"

namespace kindling {

/// `{rows, columns, values}`: the labels, and an array a row. NaN becomes null.
Json matrix_json(const Rows& values, const std::vector<std::string>& row_labels,
                 const std::vector<std::string>& column_labels);

/// Says so where the matrices show fewer than `all`, and which `option` ("max-rows") shows more.
void note_cut(Index shown, Index all, std::string_view noun, std::string_view option, Notes& notes);

}  // namespace kindling
