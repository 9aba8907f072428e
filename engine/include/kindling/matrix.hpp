#pragma once

#include <Eigen/Core>

namespace kindling {

using Index = Eigen::Index;

/// Double precision, for small problems and for eigenvalues.
using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

/// Single precision with contiguous rows, for everything that has a row a user, an item or an example.
using Rows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Floats = Eigen::VectorXf;

}  // namespace kindling
