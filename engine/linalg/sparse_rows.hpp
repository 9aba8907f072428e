#pragma once

#include <vector>

#include "core/sparse.hpp"
#include "kindling/matrix.hpp"

namespace kindling {

/// Calls `fill(row, add)` for each row, which calls `add(column, value)` with rising columns. Zeros are not stored.
template <class Fill>
Sparse sparse_rows(Index rows, Index columns, const Fill& fill) {
  Sparse matrix(rows, columns);
  for (Index row = 0; row < rows; ++row) {
    matrix.startVec(row);
    fill(row, [&](Index column, float value) {
      if (value != 0) matrix.insertBack(row, column) = value;
    });
  }
  matrix.finalize();
  return matrix;
}

inline int row_size(const Sparse& matrix, Index row) {
  return matrix.outerIndexPtr()[row + 1] - matrix.outerIndexPtr()[row];
}

/// How many entries each column has.
inline Floats column_sizes(const Sparse& matrix) {
  Floats sizes = Floats::Zero(matrix.cols());
  for (Index entry = 0; entry < matrix.nonZeros(); ++entry) ++sizes[matrix.innerIndexPtr()[entry]];
  return sizes;
}

/// The rows `row_of(0)` to `row_of(count - 1)` of `matrix`.
template <class RowOf>
Sparse picked_rows(const Sparse& matrix, Index count, const RowOf& row_of) {
  return sparse_rows(count, matrix.cols(), [&](Index row, const auto& add) {
    for (Sparse::InnerIterator entry(matrix, row_of(row)); entry; ++entry) add(entry.index(), entry.value());
  });
}

/// Row and column of an entry, with -1 for either that is not known.
struct Placed {
  int row = 0;
  int column = 0;
  float value = 1;
};

/// Leaves out the entries that are not known. Of repeated ones, the values are added if `sum`, or else one is kept.
Sparse placed_matrix(Index rows, Index columns, const std::vector<Placed>& entries, bool sum);

}  // namespace kindling
