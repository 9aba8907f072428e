#pragma once

#include "core/sparse.hpp"
#include "linalg/products.hpp"

namespace kindling {

/// left * right, on all cores. For left' * right, keep `transposed(left)`.
Rows product(const Sparse& left, const RowsView& right);
Rows product(const RowsView& left, const Sparse& right);

/// left * right as a dense matrix.
Rows dense_product(const Sparse& left, const Sparse& right);

/// The same, summed in double precision.
Matrix precise_product(const Sparse& left, const Sparse& right);

Sparse transposed(const Sparse& matrix);

}  // namespace kindling
