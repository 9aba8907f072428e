#include <algorithm>
#include <cmath>
#include <optional>

#include "coldstart/baselines.hpp"
#include "core/limits.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/shifted_systems.hpp"

namespace kindling {
namespace {

Rows small_random_factors(Index rows, int rank, Random& random) {
  require_memory(16.0 * static_cast<double>(rows) * rank, "The factors", "Lower the rank.");
  Rows factors(rows, rank);
  for (float& value : factors.reshaped<Eigen::RowMajor>()) value = static_cast<float>(0.2 * (random.uniform() - 0.5));
  return factors;
}

struct BprFactors {
  int rank = 0;
  double penalty = 0;
  Rows users;   ///< users x rank
  Rows items;   ///< items x rank
  Floats bias;  ///< one an item
};

/// Stochastic gradient ascent on log sigmoid(score of a liked item - score of another) (Rendle et al. 2009).
BprFactors fit_bpr(const Sparse& likes, int rank, double penalty, Random random, const Progress& progress) {
  constexpr int epochs = 30;
  constexpr float rate = 0.05F;
  BprFactors fit{.rank = rank,
                 .penalty = penalty,
                 .users = small_random_factors(likes.rows(), rank, random),
                 .items = small_random_factors(likes.cols(), rank, random),
                 .bias = Floats::Zero(likes.cols())};
  const auto keep = static_cast<float>(std::exp(-rate * penalty));
  Eigen::RowVectorXf gap(rank);
  Eigen::RowVectorXf pull(rank);
  for (int epoch = 0; epoch < epochs; ++epoch) {
    progress.report("Fitting BPR", static_cast<double>(epoch) / epochs);
    for (Index draw = 0; draw < likes.nonZeros(); ++draw) {
      const int user = random.below(likes.rows());
      const int* const first = likes.innerIndexPtr() + likes.outerIndexPtr()[user];
      const int* const last = likes.innerIndexPtr() + likes.outerIndexPtr()[user + 1];
      const int liked = first[random.below(last - first)];
      const int other = random.below(likes.cols());
      if (std::binary_search(first, last, other)) continue;

      gap = fit.items.row(liked) - fit.items.row(other);
      const float margin = fit.bias[liked] - fit.bias[other] + fit.users.row(user).dot(gap);
      const float step = rate / (1 + std::exp(margin));
      pull = step * fit.users.row(user);
      fit.users.row(user) = keep * fit.users.row(user) + step * gap;
      fit.items.row(liked) = keep * fit.items.row(liked) + pull;
      fit.items.row(other) = keep * fit.items.row(other) - pull;
      fit.bias[liked] = (keep * fit.bias[liked]) + step;
      fit.bias[other] = (keep * fit.bias[other]) - step;
    }
  }
  return fit;
}

class BprMap final : public Solver {
 public:
  BprMap(const Sparse& attributes, const Sparse& likes, const Random& random)
      : attributes_(attributes, false), likes_(likes), random_(random) {}

  LinearFit solve(const LlaeSettings& settings, Effort /*effort*/, const Progress& progress) override {
    if (!factors_ || factors_->rank != settings.rank || factors_->penalty != settings.lambda) {
      factors_ = fit_bpr(likes_, settings.rank, settings.lambda, random_, progress.part(0, 0.8));
    }
    const Eigen::RowVectorXf mean = factors_->users.colwise().mean();
    const ShiftedSystems ridge{.matrix = attributes_,
                               .shifts = Vector::Constant(settings.rank, settings.beta),
                               .right = attributes_.transposed_times(Rows(factors_->users.rowwise() - mean))};
    return {chained(factors_->bias + factors_->items * mean.transpose(),
                    solve_shifted(ridge, {}, 1e-2, progress.part(0.8, 1)).columns, Rows(factors_->items.transpose()))};
  }

 private:
  Centred attributes_;
  Sparse likes_;
  Random random_;
  std::optional<BprFactors> factors_;
};

/// Alternating least squares on |X - UV'|^2 + lambda |S - UZ'|^2 + beta (|U|^2 + |V|^2 + |Z|^2), with users as rows.
class CollectiveFactors final : public Solver {
 public:
  CollectiveFactors(const Sparse& attributes, const Sparse& likes, const Random& random)
      : attributes_(attributes, false), likes_(likes, false), random_(random) {}

  LinearFit solve(const LlaeSettings& settings, Effort /*effort*/, const Progress& progress) override {
    constexpr int sweeps = 8;
    const auto weight = static_cast<float>(settings.lambda);
    const auto gram = [](const Rows& factors) -> Rows { return column_products(factors, factors).cast<float>(); };
    const auto inverse = [&](const Rows& matrix) {
      return shifted_inverse(matrix, std::max(settings.beta, (1e-5 * matrix.trace()) + 1e-12));
    };

    Random random = random_;
    Rows u = small_random_factors(likes_.rows(), settings.rank, random);
    Rows v;
    Rows z;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      progress.report("Fitting CMF", static_cast<double>(sweep) / sweeps);
      if (sweep > 0)
        u = product(Rows(likes_.times(v) + weight * attributes_.times(z)), inverse(gram(v) + weight * gram(z)));
      const Rows users = gram(u);
      v = product(likes_.transposed_times(u), inverse(users));
      z = weight * product(attributes_.transposed_times(u), inverse(weight * users));
    }
    // A newcomer's factors come from the attributes' term alone.
    Rows to_factors = weight * product(z, inverse(weight * gram(z)));
    return {chained(Floats::Zero(likes_.cols()), std::move(to_factors), Rows(v.transpose()))};
  }

 private:
  Centred attributes_;
  Centred likes_;
  Random random_;
};

}  // namespace

std::unique_ptr<Solver> bpr_map(const Sparse& attributes, const Sparse& likes, const Random& random) {
  return std::make_unique<BprMap>(attributes, likes, random);
}

std::unique_ptr<Solver> cmf(const Sparse& attributes, const Sparse& likes, const Random& random) {
  return std::make_unique<CollectiveFactors>(attributes, likes, random);
}

}  // namespace kindling
