#include <numeric>

#include "coldstart/baselines/baselines.hpp"
#include "linalg/centred.hpp"
#include "linalg/leading_eigen.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

Sparse unit_rows(Sparse matrix) {
  for (Index row = 0; row < matrix.rows(); ++row) {
    Eigen::Map<Floats> values(matrix.valuePtr() + matrix.outerIndexPtr()[row],
                              matrix.outerIndexPtr()[row + 1] - matrix.outerIndexPtr()[row]);
    values.normalize();
  }
  return matrix;
}

}  // namespace

/// attributes x at most `count`
Rows ProjectedAttributes::leading_directions(int count, const Progress& progress) {
  if (count > most_asked_) {
    const auto apply = [&](const Rows& block) {
      progress.report("Projecting the attributes", 0);
      return attributes_.transposed_times(attributes_.times(block));
    };
    leading_ = leading_eigen(apply, attributes_.cols(), count, randomised_svd);
    most_asked_ = count;
  }
  return leading_.vectors.leftCols(std::min<Index>(count, leading_.values.size()));
}

/// W = directions * users' * likes
LinearFit ProjectedAttributes::through_users(Rows directions, const Rows& users) const {
  const Floats none = Floats::Zero(likes_.cols());
  if (likes_.rows() < likes_.cols())
    return {chained(none, std::move(directions), Rows(users.transpose()), likes_.by_row())};
  return {chained(none, std::move(directions), Rows(likes_.transposed_times(users).transpose()))};
}

LinearFit ProjectedAttributes::cbf_knn(const CbfKnnSettings& settings, const Progress& progress) {
  Rows directions = leading_directions(settings.directions, progress);
  Rows users = attributes_.times(directions);
  // The newcomer's own length is left out of the cosine, since it scales all their scores alike.
  for (auto user : users.rowwise()) user.normalize();
  return through_users(std::move(directions), users);
}

LinearFit ProjectedAttributes::loco(const LocoSettings& settings, const Progress& progress) {
  Rows directions = leading_directions(settings.directions, progress);
  Rows users = attributes_.times(directions);
  const Eigen::RowVectorXf shrink =
      (leading_.values.head(users.cols()).array() + settings.ridge).inverse().cast<float>();
  users.array().rowwise() *= shrink.array();
  return through_users(std::move(directions), users);
}

LinearFit cos_cos(const Sparse& attributes, const Sparse& likes) {
  // With no more attributes than this W is quick to multiply out, which is done if it is then smaller than its factors.
  constexpr Index most_dense_attributes = 512;
  const Sparse items = unit_rows(transposed(likes));
  Weights weights =
      chained(Floats::Zero(likes.cols()), transposed(unit_rows(attributes)), likes, items, transposed(items));
  const Index count = attributes.cols();
  if (count > most_dense_attributes || count * likes.cols() > 3 * likes.nonZeros()) return {std::move(weights)};
  std::vector<int> all(static_cast<std::size_t>(likes.cols()));
  std::iota(all.begin(), all.end(), 0);
  const Sparse identity = sparse_rows(count, count, [](Index row, const auto& add) { add(row, 1); });
  return {chained(weights.intercept, weights.decode_at(identity, all))};
}

}  // namespace kindling
