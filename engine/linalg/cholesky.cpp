#include "linalg/cholesky.hpp"

#include <Eigen/Cholesky>

#include "core/error.hpp"
#include "core/parallel.hpp"

namespace kindling {

Rows shifted_inverse(const Rows& matrix, double shift) {
  const Index size = matrix.rows();
  Eigen::MatrixXf factor = matrix.transpose();
  factor.diagonal().array() += static_cast<float>(shift);
  if (Eigen::LLT<Eigen::Ref<Eigen::MatrixXf>>(factor).info() != Eigen::Success) {
    throw DataError("The penalty is too small to solve with on this data. Raise --beta.");
  }

  // The part of some columns on and below the diagonal needs only the corner of the factor from there on.
  Rows inverse(size, size);
  parallel_blocks(size, 192, [&](Index first, Index width) {
    const Index rest = size - first;
    const auto corner = factor.bottomRightCorner(rest, rest);
    Eigen::MatrixXf columns = Eigen::MatrixXf::Identity(rest, width);
    corner.triangularView<Eigen::Lower>().solveInPlace(columns);
    corner.transpose().triangularView<Eigen::Upper>().solveInPlace(columns);
    inverse.block(first, first, rest, width) = columns;
    inverse.block(first, first, width, rest) = columns.transpose();
  });
  return inverse;
}

}  // namespace kindling
