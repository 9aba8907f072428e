#include "linalg/centred.hpp"

namespace kindling {
namespace {

/// matrix * vector, in double precision.
Vector weighted_row_sums(const Sparse& matrix, const Floats& vector) {
  Vector sums = Vector::Zero(matrix.rows());
  for (Index row = 0; row < matrix.rows(); ++row) {
    for (Sparse::InnerIterator entry(matrix, row); entry; ++entry) {
      sums[row] += double{entry.value()} * vector[entry.index()];
    }
  }
  return sums;
}

}  // namespace

Centred::Centred(const Sparse& matrix, bool centre)
    : by_row_(matrix),
      by_column_(transposed(matrix)),
      centred_(centre),
      sums_(weighted_row_sums(by_column_, Floats::Ones(rows()))),
      mean_(Floats::Zero(cols())),
      squares_(Vector::Zero(cols())) {
  if (centre) mean_ = (sums_ / static_cast<double>(rows())).cast<float>();
  for (Index column = 0; column < cols(); ++column) {
    const double mean = mean_[column];
    Index zeros = rows();
    for (Sparse::InnerIterator entry(by_column_, column); entry; ++entry, --zeros) {
      squares_[column] += (entry.value() - mean) * (entry.value() - mean);
    }
    squares_[column] += static_cast<double>(zeros) * mean * mean;
  }
}

Rows Centred::times(const RowsView& right) const {
  Rows result = product(by_row_, right);
  if (centred_) result.rowwise() -= Eigen::RowVectorXf(mean_.transpose() * right);
  return result;
}

Rows Centred::transposed_times(const RowsView& right) const {
  Rows result = product(by_column_, right);
  if (centred_) result.noalias() -= mean_ * Eigen::RowVectorXf(Floats(Floats::Ones(rows())).transpose() * right);
  return result;
}

Matrix column_products(const Centred& left, const Centred& right) {
  const Vector left_mean = left.mean_.cast<double>();
  const Vector right_mean = right.mean_.cast<double>();
  const Vector left_rest = left.sums_ - static_cast<double>(left.rows()) * left_mean;
  Matrix result = precise_product(left.by_column_, right.by_row_);
  result.noalias() -= left_mean * right.sums_.transpose();
  result.noalias() -= left_rest * right_mean.transpose();
  return result;
}

Matrix row_products(const Centred& left, const Centred& right) {
  const double means = left.mean_.cast<double>().dot(right.mean_.cast<double>());
  Matrix result = precise_product(left.by_row_, right.by_column_);
  result.colwise() -= Vector(weighted_row_sums(left.by_row_, right.mean_).array() - means);
  result.rowwise() -= weighted_row_sums(right.by_row_, left.mean_).transpose();
  return result;
}

}  // namespace kindling
