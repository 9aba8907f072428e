#include "linalg/symmetric_eigen.hpp"

#include <Eigen/Eigenvalues>

#include "kindling/error.hpp"

namespace kindling {
namespace {

Eigen::SelfAdjointEigenSolver<Matrix> decompose_symmetric(const Matrix& matrix, int wanted) {
  Eigen::SelfAdjointEigenSolver<Matrix> solver(matrix, wanted);
  if (solver.info() != Eigen::Success) throw DataError("The numbers in the data are too large to compute with.");
  return solver;
}

}  // namespace

SymmetricEigen symmetric_eigen(const Matrix& matrix) {
  if (matrix.size() == 0) return {};
  const auto solver = decompose_symmetric(matrix, Eigen::ComputeEigenvectors);
  return {.values = solver.eigenvalues().reverse(), .vectors = solver.eigenvectors().rowwise().reverse()};
}

Vector symmetric_eigenvalues(const Matrix& matrix) {
  if (matrix.size() == 0) return {};
  return decompose_symmetric(matrix, Eigen::EigenvaluesOnly).eigenvalues().reverse();
}

SymmetricEigen positive_eigen(const Matrix& matrix, double noise) {
  const SymmetricEigen all = symmetric_eigen(matrix);
  Index kept = 0;
  while (kept < all.values.size() && all.values[kept] > std::max(noise * all.values[0], 0.0)) ++kept;
  return {.values = all.values.head(kept), .vectors = all.vectors.leftCols(kept)};
}

}  // namespace kindling
