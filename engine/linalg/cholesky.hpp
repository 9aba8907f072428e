#pragma once

#include "core/matrix.hpp"

namespace kindling {

/// (matrix + shift I)^-1 for a positive semi-definite matrix, and a shift that single precision can see beside it.
Rows shifted_inverse(const Rows& matrix, double shift);

}  // namespace kindling
