#include "linalg/sparse_rows.hpp"

namespace kindling {

Sparse placed_matrix(Index rows, Index columns, const std::vector<Placed>& entries, bool sum) {
  std::vector<Eigen::Triplet<float>> known;
  known.reserve(entries.size());
  for (const Placed& entry : entries) {
    if (entry.row >= 0 && entry.column >= 0) known.emplace_back(entry.row, entry.column, entry.value);
  }
  Sparse matrix(rows, columns);
  matrix.setFromTriplets(known.begin(), known.end(),
                         [sum](float before, float next) { return sum ? before + next : next; });
  return matrix;
}

}  // namespace kindling
