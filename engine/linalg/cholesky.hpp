#pragma once

#include "kindling/matrix.hpp"

namespace kindling {

/// (matrix + shift I)^-1 for a positive semi-definite matrix, and a shift that single precision can see beside it.
Rows shifted_inverse(const Rows& matrix, double shift);

/// The same times `right`, without forming the inverse.
Rows shifted_solve(const Rows& matrix, double shift, const Rows& right);

}  // namespace kindling
