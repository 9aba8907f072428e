#pragma once

#include "linalg/sparse_products.hpp"

namespace kindling {

/// A sparse matrix, optionally less the mean of each column. The subtraction is left to the products, so it stays
/// sparse.
class Centred {
 public:
  Centred(const Sparse& matrix, bool centre);

  Index rows() const { return by_row_.rows(); }
  Index cols() const { return by_row_.cols(); }
  const Sparse& by_row() const { return by_row_; }
  const Sparse& by_column() const { return by_column_; }

  /// What is taken from each column.
  const Floats& mean() const { return mean_; }
  /// The sum of squares of each column.
  const Vector& squares() const { return squares_; }

  Rows times(const RowsView& right) const;
  Rows transposed_times(const RowsView& right) const;

  /// left' * right and left * right'.
  friend Matrix column_products(const Centred& left, const Centred& right);
  friend Matrix row_products(const Centred& left, const Centred& right);

 private:
  Sparse by_row_;
  Sparse by_column_;
  bool centred_;
  Vector sums_;
  Floats mean_;
  Vector squares_;
};

}  // namespace kindling
