#include "linalg/leading_eigen.hpp"

#include "core/limits.hpp"
#include "core/random.hpp"
#include "linalg/products.hpp"
#include "linalg/symmetric_eigen.hpp"

namespace kindling {

Matrix orthonormal_basis(const Matrix& columns) {
  const Matrix gram = column_products(columns, columns);
  const Vector unit = gram.diagonal().cwiseMax(1e-300).cwiseSqrt().cwiseInverse();
  const SymmetricEigen shape = positive_eigen(unit.asDiagonal() * gram * unit.asDiagonal(), 1e-13);
  return product(columns,
                 Matrix(unit.asDiagonal() * shape.vectors * shape.values.cwiseSqrt().cwiseInverse().asDiagonal()));
}

LeadingEigen leading_eigen(const std::function<Rows(const Rows&)>& apply, Index size, Index count,
                           const Stopping& stopping) {
  // Spare columns speed up the last of those wanted.
  const Index width = std::min(size, count + std::clamp<Index>(count / 2, 8, 16));
  require_memory(28.0 * static_cast<double>(size) * static_cast<double>(width), "A truncated SVD", "Lower the rank.");
  Rows image(size, width);
  Random random(1);
  for (float& value : image.reshaped<Eigen::RowMajor>()) value = static_cast<float>(random.uniform() - 0.5);
  if (width < size) image = apply(image);

  double captured = 0;
  for (int pass = 1;; ++pass) {
    const Rows basis = orthonormal_basis(image.cast<double>()).cast<float>();
    image = apply(basis);
    const SymmetricEigen ritz = positive_eigen(column_products(basis, image), 1e-7);
    const Index found = std::min(count, ritz.values.size());
    const double before = std::exchange(captured, ritz.values.head(found).sum());
    if (pass >= stopping.most_passes || width == size || captured - before <= stopping.tolerance * captured) {
      return {.values = ritz.values.head(found),
              .vectors = product(basis, Rows(ritz.vectors.leftCols(found).cast<float>()))};
    }
  }
}

}  // namespace kindling
