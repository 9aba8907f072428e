#pragma once

#include <functional>

#include "core/sparse.hpp"
#include "kindling/matrix.hpp"
#include "linalg/stopping.hpp"

namespace kindling {

/// Orthonormal columns with the same span. Columns that depend on the others are lost.
Matrix orthonormal_basis(const Matrix& columns);

/// Where the leading directions need only span most of the matrix, as for a projection, two passes will do.
inline constexpr Stopping randomised_svd{.most_passes = 2};

struct LeadingEigen {
  Vector values;  ///< largest first
  Rows vectors;   ///< size x values, orthonormal
  StopReason stop = StopReason::converged;
};

/// The largest `count` pairs of a positive semi-definite matrix, or fewer where its rank is lower. `apply` multiplies
/// the matrix by a block of columns: a truncated SVD of M takes M'M. Subspace iteration, whose block products run
/// many times faster than the vector products of Lanczos when dozens of pairs are wanted.
LeadingEigen leading_eigen(const std::function<Rows(const Rows&)>& apply, Index size, Index count,
                           const Stopping& stopping);

/// size x `count`: the leading eigenvectors of a symmetric matrix whose eigenvalues lie within [-1, 1] and crowd
/// towards 1, as a normalised graph's do. The same iteration, with a Chebyshev polynomial of the matrix that spreads
/// them out. Unlike Lanczos' method, it cannot miss a repeated eigenvalue. It has no step limit.
Rows vectors_nearest_one(const Sparse& matrix, Index count);

}  // namespace kindling
