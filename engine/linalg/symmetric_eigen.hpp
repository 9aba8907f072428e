#pragma once

#include "kindling/matrix.hpp"

namespace kindling {

/// matrix = vectors * diag(values) * vectors'
struct SymmetricEigen {
  Vector values;   ///< largest first
  Matrix vectors;  ///< orthonormal, a column a value
};

/// Reads only the lower triangle.
SymmetricEigen symmetric_eigen(const Matrix& matrix);

/// Largest first. Several times faster than the whole decomposition.
Vector symmetric_eigenvalues(const Matrix& matrix);

/// The range of a positive semi-definite matrix: the pairs whose value exceeds `noise` times the largest.
SymmetricEigen positive_eigen(const Matrix& matrix, double noise = 1e-10);

}  // namespace kindling
