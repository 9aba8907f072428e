#include "linalg/cholesky.hpp"

#include <Eigen/Cholesky>

#include "core/parallel.hpp"
#include "kindling/error.hpp"
#include "kindling/message.hpp"

namespace kindling {
namespace {

/// L in the lower triangle, where L L' = matrix + shift I.
Eigen::MatrixXf shifted_factor(const Rows& matrix, double shift) {
  Eigen::MatrixXf factor = matrix.transpose();
  factor.diagonal().array() += static_cast<float>(shift);
  if (Eigen::LLT<Eigen::Ref<Eigen::MatrixXf>>(factor).info() != Eigen::Success) {
    throw DataError("The penalty is too small to solve with on this data. Raise " + mention("beta") + ".");
  }
  return factor;
}

/// `columns` becomes (L L')^-1 times itself, for the corner of L that has as many rows.
void divide_by_corner(const Eigen::MatrixXf& factor, Eigen::MatrixXf& columns) {
  const auto corner = factor.bottomRightCorner(columns.rows(), columns.rows());
  corner.triangularView<Eigen::Lower>().solveInPlace(columns);
  corner.transpose().triangularView<Eigen::Upper>().solveInPlace(columns);
}

}  // namespace

Rows shifted_solve(const Rows& matrix, double shift, const Rows& right) {
  const Eigen::MatrixXf factor = shifted_factor(matrix, shift);
  Rows solution(right.rows(), right.cols());
  parallel_blocks(right.cols(), 192, [&](Index first, Index width) {
    Eigen::MatrixXf columns = right.middleCols(first, width);
    divide_by_corner(factor, columns);
    solution.middleCols(first, width) = columns;
  });
  return solution;
}

Rows shifted_inverse(const Rows& matrix, double shift) {
  const Index size = matrix.rows();
  const Eigen::MatrixXf factor = shifted_factor(matrix, shift);

  // The part of some columns on and below the diagonal needs only the corner of the factor from there on.
  Rows inverse(size, size);
  parallel_blocks(size, 192, [&](Index first, Index width) {
    const Index rest = size - first;
    Eigen::MatrixXf columns = Eigen::MatrixXf::Identity(rest, width);
    divide_by_corner(factor, columns);
    inverse.block(first, first, rest, width) = columns;
    inverse.block(first, first, width, rest) = columns.transpose();
  });
  return inverse;
}

}  // namespace kindling
