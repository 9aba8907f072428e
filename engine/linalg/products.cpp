#include "linalg/products.hpp"

#include <algorithm>

#include "core/parallel.hpp"

namespace kindling {
namespace {

/// A share of `count` rows or columns that is worth a thread, given the multiplications that each takes.
Index product_block(Index count, double work_each) {
  const double worthwhile = std::min(4e6 / std::max(work_each, 1.0), 1e9);
  return std::max({static_cast<Index>(worthwhile), Index{96}, (count + 15) / 16});
}

template <class View>
bool is_same_view(const View& left, const View& right) {
  return left.data() == right.data() && left.rows() == right.rows() && left.cols() == right.cols() &&
         left.outerStride() == right.outerStride();
}

/// Splits the result along its longer side. Of a `symmetric` one, only the blocks up to the diagonal are multiplied.
template <class Result, class Left, class Right>
Result blocked_product(const Left& left, const Right& right, bool symmetric = false) {
  Result result(left.rows(), right.cols());
  const bool by_rows = result.rows() >= result.cols();
  const Index count = std::max(result.rows(), result.cols());
  const Index across = std::min(result.rows(), result.cols());
  const Index block = product_block(count, static_cast<double>(across) * static_cast<double>(left.cols()));
  parallel_blocks(count, block, [&](Index first, Index size) {
    const Index top = by_rows ? first : 0;
    const Index start = by_rows ? 0 : first;
    const Index rows = by_rows ? size : across;
    const Index columns = symmetric ? first + size : (by_rows ? across : size);
    result.block(top, start, rows, columns).noalias() = left.middleRows(top, rows) * right.middleCols(start, columns);
  });
  for (Index row = 0; symmetric && row < count; ++row) {
    for (Index column = 0; column < row; ++column) result(column, row) = result(row, column);
  }
  return result;
}

}  // namespace

Rows product(const RowsView& left, const RowsView& right) { return blocked_product<Rows>(left, right); }

Matrix product(const MatrixView& left, const MatrixView& right) { return blocked_product<Matrix>(left, right); }

Rows row_products(const RowsView& left, const RowsView& right) {
  return blocked_product<Rows>(left, right.transpose(), is_same_view(left, right));
}

Matrix row_products(const MatrixView& left, const MatrixView& right) {
  return blocked_product<Matrix>(left, right.transpose(), is_same_view(left, right));
}

Matrix column_products(const RowsView& left, const RowsView& right) {
  constexpr Index run = 4096;
  Matrix sum = Matrix::Zero(left.cols(), right.cols());
  for (Index first = 0; first < left.rows(); first += run) {
    const Index size = std::min(run, left.rows() - first);
    sum += blocked_product<Rows>(left.middleRows(first, size).transpose(), right.middleRows(first, size),
                                 is_same_view(left, right))
               .cast<double>();
  }
  return sum;
}

Matrix column_products(const MatrixView& left, const MatrixView& right) {
  return blocked_product<Matrix>(left.transpose(), right, is_same_view(left, right));
}

double sum_of_products(const Rows& left, const Rows& right) {
  return left.cwiseProduct(right).rowwise().sum().cast<double>().sum();
}

}  // namespace kindling
