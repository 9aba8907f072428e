#include "linalg/leading_eigen.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/limits.hpp"
#include "core/random.hpp"
#include "kindling/error.hpp"
#include "kindling/message.hpp"
#include "linalg/sparse_products.hpp"
#include "linalg/symmetric_eigen.hpp"

// Subspace iteration with a Rayleigh-Ritz step: Q <- an orthonormal basis of A Q, and with Q'AQ = Z D Z' the
// eigenpairs are D and Q Z. The wanted part of D only grows, so its sum measures the progress.

namespace kindling {
namespace {

/// Up to this size a full decomposition in double precision is quick, and gives the same vectors on every processor.
constexpr Index most_rows_to_decompose = 256;
/// Equal rows give equal eigenvalues, among whose vectors rounding would choose. This much seeded noise chooses first.
constexpr double tie_breaker = 1e-4;
/// Of the largest eigenvalue. A smaller one is rounding, in single precision and in double.
constexpr double float_rounding = 1e-7;
constexpr double double_rounding = 1e-13;
/// The most that a filter may raise one direction over another before single precision loses the lesser.
constexpr double most_filter_gain = 2e4;
/// Clustering needs only the vectors' rough span, so a pass that gains less than this share is the last.
constexpr double least_filter_progress = 0.05;

Rows random_columns(Index size, Index width) {
  Rows columns(size, width);
  Random random(1);
  for (float& value : columns.reshaped<Eigen::RowMajor>()) value = static_cast<float>(random.uniform() - 0.5);
  return columns;
}

/// p(matrix) * columns, where |p| is at most 1 from -1 to `cutoff`, and at 1 as large as single precision can bear.
Rows chebyshev_filtered(const Sparse& matrix, Rows columns, double cutoff) {
  const auto centre = static_cast<float>((cutoff - 1) / 2);
  const auto stretch = static_cast<float>(2 / (cutoff + 1));
  const auto degree = static_cast<int>(std::acosh(most_filter_gain) / std::acosh((1 - centre) * stretch));
  Rows before = std::move(columns);
  Rows now = stretch * (product(matrix, before) - centre * before);
  for (int reached = 1; reached < degree; ++reached) {
    before = 2 * stretch * (product(matrix, now) - centre * now) - before;
    before.swap(now);
  }
  return now;
}

}  // namespace

Matrix orthonormal_basis(const Matrix& columns) {
  const Matrix gram = column_products(columns, columns);
  const Vector unit = gram.diagonal().cwiseMax(1e-300).cwiseSqrt().cwiseInverse();
  const SymmetricEigen shape = positive_eigen(unit.asDiagonal() * gram * unit.asDiagonal(), double_rounding);
  return product(columns,
                 Matrix(unit.asDiagonal() * shape.vectors * shape.values.cwiseSqrt().cwiseInverse().asDiagonal()));
}

LeadingEigen leading_eigen(const std::function<Rows(const Rows&)>& apply, Index size, Index count,
                           const Stopping& stopping) {
  // Spare columns speed up the last of those wanted.
  const Index width = std::min(size, count + std::clamp<Index>(count / 2, 8, 16));
  require_memory(28.0 * static_cast<double>(size) * static_cast<double>(width), "A truncated SVD", "Lower the rank.");
  Rows image = random_columns(size, width);
  if (width < size) image = apply(image);

  double captured = 0;
  for (int pass = 1;; ++pass) {
    const Rows basis = orthonormal_basis(image.cast<double>()).cast<float>();
    image = apply(basis);
    const SymmetricEigen ritz = positive_eigen(column_products(basis, image), float_rounding);
    const Index found = std::min(count, ritz.values.size());
    const double before = std::exchange(captured, ritz.values.head(found).sum());
    const bool converged = width == size || captured - before <= stopping.tolerance * captured;
    if (converged || pass >= stopping.most_passes) {
      return {
          .values = ritz.values.head(found),
          .vectors = product(basis, Rows(ritz.vectors.leftCols(found).cast<float>())),
          .stop = converged ? StopReason::converged : at_step_limit(1 - (before / captured), stopping.negligible_gain)};
    }
  }
}

Rows vectors_nearest_one(const Sparse& matrix, Index count) {
  const Index width = (count + 8 + 15) / 16 * 16;
  if (matrix.rows() <= std::max(3 * width, most_rows_to_decompose)) {
    Matrix dense = Rows(matrix).cast<double>();
    Random random(1);
    for (double& value : dense.diagonal()) value += tie_breaker * random.uniform();
    return symmetric_eigen(dense).vectors.leftCols(count).cast<float>();
  }

  Rows basis = random_columns(matrix.rows(), width);
  double cutoff = 0.5;
  // How far the wanted values are from 1 altogether. It falls at every pass.
  auto distance = static_cast<double>(2 * count);
  while (true) {
    basis = orthonormal_basis(chebyshev_filtered(matrix, std::move(basis), cutoff).cast<double>()).cast<float>();
    if (basis.cols() < count)
      throw DataError("Spectral clustering did not converge on these factors. Use " + mention("clustering", "kmeans") +
                      ".");
    const SymmetricEigen ritz = symmetric_eigen(column_products(basis, product(matrix, basis)));
    const double before = std::exchange(distance, (1 - ritz.values.head(count).array()).sum());
    if (before - distance <= least_filter_progress * distance + 1e-6)
      return product(basis, Rows(ritz.vectors.leftCols(count).cast<float>()));
    cutoff = std::clamp(ritz.values.minCoeff(), -0.5, 0.9999);
  }
}

}  // namespace kindling
