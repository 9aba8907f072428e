#pragma once

#include "core/sparse.hpp"
#include "linalg/products.hpp"

namespace kindling {

/// left * right, on all cores. For left' * right, keep `transposed(left)`.
Rows product(const Sparse& left, const RowsView& right);

/// left * right as a dense matrix.
Rows dense_product(const Sparse& left, const Sparse& right);

Sparse transposed(const Sparse& matrix);

}  // namespace kindling
