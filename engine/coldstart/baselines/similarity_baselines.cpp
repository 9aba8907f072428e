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

/// CBF-KNN and LoCo: both weigh each known user by a product of projected attributes, and add up their likes.
class ProjectedAttributes final : public Solver {
 public:
  ProjectedAttributes(const Sparse& attributes, const Sparse& likes, bool by_cosine)
      : attributes_(attributes, false), likes_(likes, false), by_cosine_(by_cosine) {}

  LinearFit solve(const LlaeSettings& settings, Effort /*effort*/, const Progress& progress) override {
    if (settings.rank > rank_asked_) {
      const auto apply = [&](const Rows& block) {
        progress.report("Projecting the attributes", 0);
        return attributes_.transposed_times(attributes_.times(block));
      };
      leading_ = leading_eigen(apply, attributes_.cols(), settings.rank, {.most_passes = 2});
      rank_asked_ = settings.rank;
    }
    const Index rank = std::min<Index>(settings.rank, leading_.values.size());
    Rows directions = leading_.vectors.leftCols(rank);
    Rows users = attributes_.times(directions);
    const Eigen::RowVectorXf shrink = (leading_.values.head(rank).array() + settings.beta).inverse().cast<float>();
    for (Index user = 0; user < users.rows(); ++user) {
      // The newcomer's own length is left out of the cosine, since it scales all their scores alike.
      if (by_cosine_) users.row(user).normalize();
      if (!by_cosine_) users.row(user).array() *= shrink.array();
    }

    const Floats none = Floats::Zero(likes_.cols());
    if (likes_.rows() < likes_.cols())
      return {chained(none, std::move(directions), Rows(users.transpose()), likes_.by_row())};
    return {chained(none, std::move(directions), Rows(likes_.transposed_times(users).transpose()))};
  }

 private:
  Centred attributes_;
  Centred likes_;
  bool by_cosine_;
  int rank_asked_ = 0;
  LeadingEigen leading_;
};

class CosCos final : public Solver {
 public:
  CosCos(const Sparse& attributes, const Sparse& likes) {
    const Sparse items = unit_rows(transposed(likes));
    weights_ = chained(Floats::Zero(likes.cols()), transposed(unit_rows(attributes)), likes, items, transposed(items));
    // With few attributes, W is quick to multiply out and smaller than its factors.
    const Index count = attributes.cols();
    if (count > 512 || count * likes.cols() > 3 * likes.nonZeros()) return;
    std::vector<int> all(static_cast<std::size_t>(likes.cols()));
    std::iota(all.begin(), all.end(), 0);
    const Sparse identity = sparse_rows(count, count, [](Index row, const auto& add) { add(row, 1); });
    weights_ = chained(weights_.intercept, weights_.decode_at(identity, all));
  }

  LinearFit solve(const LlaeSettings& /*settings*/, Effort /*effort*/, const Progress& /*progress*/) override {
    return {weights_};
  }

 private:
  Weights weights_;
};

}  // namespace

std::unique_ptr<Solver> cbf_knn(const Sparse& attributes, const Sparse& likes) {
  return std::make_unique<ProjectedAttributes>(attributes, likes, true);
}

std::unique_ptr<Solver> loco(const Sparse& attributes, const Sparse& likes) {
  return std::make_unique<ProjectedAttributes>(attributes, likes, false);
}

std::unique_ptr<Solver> cos_cos(const Sparse& attributes, const Sparse& likes) {
  return std::make_unique<CosCos>(attributes, likes);
}

}  // namespace kindling
