#pragma once

#include <string_view>

#include "kindling/matrix.hpp"
#include "reading/input.hpp"

namespace kindling {

bool is_npy(std::string_view bytes);

/// A NumPy array of numbers, as (its first dimension) x (all the others).
Rows read_npy(const Input& input);

}  // namespace kindling
