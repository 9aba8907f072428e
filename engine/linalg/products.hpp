#pragma once

#include "kindling/matrix.hpp"

namespace kindling {

// Dense products on all cores, compiled once. The blocks depend only on the shapes, so the results do not
// depend on the thread count. Blocks of rows or columns of a matrix are taken without a copy.

using RowsView = Eigen::Ref<const Rows>;
using MatrixView = Eigen::Ref<const Matrix>;

/// left * right
Rows product(const RowsView& left, const RowsView& right);
Matrix product(const MatrixView& left, const MatrixView& right);

/// left * right': every row of one against every row of the other.
Rows row_products(const RowsView& left, const RowsView& right);
Matrix row_products(const MatrixView& left, const MatrixView& right);

/// left' * right: every column of one against every column of the other. Long columns are summed in double precision.
Matrix column_products(const RowsView& left, const RowsView& right);
Matrix column_products(const MatrixView& left, const MatrixView& right);

/// The trace of left' * right.
double sum_of_products(const Rows& left, const Rows& right);

}  // namespace kindling
