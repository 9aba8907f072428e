#include "linalg/sparse_products.hpp"

#include "core/parallel.hpp"

namespace kindling {
namespace {

/// Rows of `left` that are worth a thread, when each entry takes `width` multiplications.
Index sparse_block(const Sparse& left, double width) {
  const double work = std::max(static_cast<double>(left.nonZeros()) * width, 1.0);
  return static_cast<Index>(std::clamp(5e5 * static_cast<double>(left.rows()) / work, 8.0, 1e6));
}

/// Columns `first` to `first + Width` of one row of the product. With a fixed width the sums stay in registers.
template <int Width>
void gather_columns(const Sparse& left, Index row, const RowsView& right, Index first, float* result) {
  using Lanes = Eigen::Array<float, Width, 1>;
  const auto term = [&](int entry) {
    const float* const lanes = right.data() + (left.innerIndexPtr()[entry] * right.outerStride()) + first;
    return Lanes(left.valuePtr()[entry] * Eigen::Map<const Lanes>(lanes));
  };
  // Two sums, so that an addition need not wait for the one before it.
  Lanes even = Lanes::Zero();
  Lanes odd = Lanes::Zero();
  const int end = left.outerIndexPtr()[row + 1];
  int entry = left.outerIndexPtr()[row];
  for (; entry + 1 < end; entry += 2) {
    even += term(entry);
    odd += term(entry + 1);
  }
  if (entry < end) even += term(entry);
  Eigen::Map<Lanes>(result + first) = even + odd;
}

/// Covers the row with runs of `Width`. The last run overlaps the one before it, rather than being shorter.
template <int Width>
void gather_row(const Sparse& left, Index row, const RowsView& right, float* result) {
  for (Index first = 0; first < right.cols(); first += Width) {
    gather_columns<Width>(left, row, right, std::min(first, right.cols() - Width), result);
  }
}

template <class Scalar>
void scatter_row(Scalar factor, const Sparse& matrix, Index row, Scalar* sums) {
  for (Sparse::InnerIterator entry(matrix, row); entry; ++entry) sums[entry.index()] += factor * entry.value();
}

constexpr int scatter_width = 16;

/// The transpose of `rows` * `matrix`, padded to the width: each entry of the matrix serves all the rows at once.
Rows scatter_panel(const RowsView& rows, const Sparse& matrix) {
  using Lanes = Eigen::Array<float, scatter_width, 1>;
  Rows sums = Rows::Zero(matrix.cols(), scatter_width);
  Rows turned = Rows::Zero(matrix.rows(), scatter_width);
  turned.leftCols(rows.rows()) = rows.transpose();
  float* const first = sums.data();
  for (Index inner = 0; inner < matrix.rows(); ++inner) {
    const Lanes factors = Eigen::Map<const Lanes>(&turned(inner, 0));
    for (Sparse::InnerIterator entry(matrix, inner); entry; ++entry) {
      Eigen::Map<Lanes>(first + (Index{entry.index()} * scatter_width)) += entry.value() * factors;
    }
  }
  return sums;
}

template <class Scalar>
auto scattered_product(const Sparse& left, const Sparse& right) {
  Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> result(left.rows(), right.cols());
  const double width = static_cast<double>(right.nonZeros()) / static_cast<double>(std::max<Index>(right.rows(), 1));
  parallel_blocks(left.rows(), sparse_block(left, 8 * width), [&](Index first, Index size) {
    result.middleRows(first, size).setZero();
    for (Index row = first; row < first + size; ++row) {
      for (Sparse::InnerIterator entry(left, row); entry; ++entry) {
        scatter_row<Scalar>(entry.value(), right, entry.index(), result.row(row).data());
      }
    }
  });
  return result;
}

}  // namespace

Rows product(const Sparse& left, const RowsView& right) {
  Rows result(left.rows(), right.cols());
  const Index width = right.cols();
  auto* gather = gather_row<1>;
  if (width >= 4) gather = gather_row<4>;
  if (width >= 16) gather = gather_row<16>;
#ifdef __AVX2__
  if (width >= 40) gather = gather_row<32>;
#endif
  parallel_blocks(left.rows(), sparse_block(left, static_cast<double>(width)), [&](Index first, Index size) {
    for (Index row = first; row < first + size; ++row) gather(left, row, right, result.data() + (row * width));
  });
  return result;
}

Rows product(const RowsView& left, const Sparse& right) {
  Rows result = Rows::Zero(left.rows(), right.cols());
  parallel_blocks(left.rows(), scatter_width, [&](Index first, Index size) {
    const auto rows = left.middleRows(first, size);
    // A panel pays for all its places, and for being turned round.
    if ((rows.array() != 0).count() > 3 * left.cols() && right.nonZeros() > right.cols()) {
      result.middleRows(first, size) = scatter_panel(rows, right).leftCols(size).transpose();
      return;
    }
    for (Index row = first; row < first + size; ++row) {
      for (Index inner = 0; inner < left.cols(); ++inner) {
        if (left(row, inner) != 0) scatter_row(left(row, inner), right, inner, result.row(row).data());
      }
    }
  });
  return result;
}

Rows dense_product(const Sparse& left, const Sparse& right) { return scattered_product<float>(left, right); }

Matrix precise_product(const Sparse& left, const Sparse& right) { return scattered_product<double>(left, right); }

Sparse transposed(const Sparse& matrix) { return matrix.transpose(); }

}  // namespace kindling
