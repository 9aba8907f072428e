#pragma once

#include <Eigen/SparseCore>

namespace kindling {

/// Compressed rows in single precision.
using Sparse = Eigen::SparseMatrix<float, Eigen::RowMajor, int>;

}  // namespace kindling
