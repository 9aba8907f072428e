#include "oracle.hpp"

#include <Eigen/SVD>

namespace kindling::testing {
namespace {

using OracleSvd = Eigen::JacobiSVD<Matrix, int{Eigen::NoQRPreconditioner} | Eigen::ComputeFullU | Eigen::ComputeFullV>;

/// Padding with zeros keeps the singular values, and spares the compiler Eigen's QR decompositions.
OracleSvd padded_svd(const Matrix& matrix) {
  const Index size = std::max(matrix.rows(), matrix.cols());
  Matrix square = Matrix::Zero(size, size);
  square.topLeftCorner(matrix.rows(), matrix.cols()) = matrix;
  return OracleSvd(square);
}

}  // namespace

double LlaeOracle::objective(const Matrix& w, const LlaeSettings& settings) const {
  const Vector sigma = padded_svd(w).singularValues();
  return (x - w.transpose().lazyProduct(s)).squaredNorm() + (settings.lambda * (w.lazyProduct(xc) - s).squaredNorm()) +
         (settings.beta * sigma.tail(std::max<Index>(sigma.size() - settings.rank, 0)).squaredNorm()) +
         (settings.ridge * w.squaredNorm());
}

double LlaeOracle::steepest_slope(const Matrix& w, const LlaeSettings& settings) const {
  constexpr double step = 1e-6;
  double steepest = 0;
  for (Index entry = 0; entry < w.size(); ++entry) {
    Matrix above = w;
    Matrix below = w;
    above(entry) += step;
    below(entry) -= step;
    steepest = std::max(steepest, std::abs(objective(above, settings) - objective(below, settings)) / (2 * step));
  }
  return steepest;
}

Matrix LlaeOracle::kronecker_solve(const Matrix& w, const LlaeSettings& settings) const {
  const Index k = s.rows();
  const Index d = x.rows();
  const Matrix u = padded_svd(w).matrixU().topLeftCorner(k, std::min<Index>(settings.rank, std::max(k, d)));
  const Matrix a = s.lazyProduct(s.transpose()) + (settings.beta + settings.ridge) * Matrix::Identity(k, k) -
                   settings.beta * u.lazyProduct(u.transpose());
  const Matrix b = settings.lambda * xc.lazyProduct(xc.transpose());
  const Matrix c = s.lazyProduct(x.transpose()) + settings.lambda * s.lazyProduct(xc.transpose());

  Matrix system = Matrix::Zero(k * d, k * d);
  for (Index i = 0; i < d; ++i) {
    system.block(i * k, i * k, k, k) = a;
    for (Index j = 0; j < d; ++j) system.block(i * k, j * k, k, k).diagonal().array() += b(j, i);
  }
  const OracleSvd svd(system);
  Vector solution = Vector::Zero(k * d);
  for (Index i = 0; i < k * d && svd.singularValues()[i] > 1e-10 * svd.singularValues()[0]; ++i) {
    solution += svd.matrixV().col(i) * (svd.matrixU().col(i).dot(c.reshaped()) / svd.singularValues()[i]);
  }
  return solution.reshaped(k, d);
}

}  // namespace kindling::testing
