#include <algorithm>
#include <cmath>

#include "coldstart/baselines/baselines.hpp"
#include "core/limits.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/products.hpp"
#include "linalg/shifted_systems.hpp"

namespace kindling {
namespace {

Rows small_random_factors(Index rows, int rank, Random& random) {
  require_memory(16.0 * static_cast<double>(rows) * rank, "The factors", "Lower the rank.");
  Rows factors(rows, rank);
  for (float& value : factors.reshaped<Eigen::RowMajor>()) value = static_cast<float>(0.2 * (random.uniform() - 0.5));
  return factors;
}

struct BprDraw {
  int user = 0;
  int liked = 0;
  int other = 0;
};

/// Up to `count` users, each with an item that they like and one that they do not.
std::vector<BprDraw> draw_pairs(const Sparse& likes, Index count, Random& random) {
  std::vector<BprDraw> draws;
  draws.reserve(static_cast<std::size_t>(count));
  for (Index draw = 0; draw < count; ++draw) {
    const int user = random.below(likes.rows());
    const int* first = likes.innerIndexPtr() + likes.outerIndexPtr()[user];
    Index size = likes.outerIndexPtr()[user + 1] - likes.outerIndexPtr()[user];
    const int liked = first[random.below(size)];
    const int other = random.below(likes.cols());
    // A binary search without branches, since the processor could not foresee its turns.
    for (; size > 1; size -= size / 2) first += static_cast<Index>(first[size / 2] <= other) * (size / 2);
    if (*first != other) draws.push_back({user, liked, other});
  }
  return draws;
}

/// BPR (Rendle et al. 2009), by stochastic gradient ascent over users u, liked items i and other items j, on
///
///     log sigmoid(U_u . (V_i - V_j) + b_i - b_j) - penalty / 2 (|U_u|^2 + |V_i|^2 + |V_j|^2 + b_i^2 + b_j^2)
BprFactors fit_bpr(const Sparse& likes, const BprSettings& settings, Random random, const Progress& progress) {
  const auto [rank, penalty] = settings;
  constexpr int epochs = 30;
  constexpr float rate = 0.05F;
  constexpr Index batch = 1024;
  // Rows are padded with zeros, which stay zero, to whole runs.
  using Run = Eigen::Array<float, 8, 1>;
  const Index width = (Index{rank} + 7) / 8 * 8;
  Rows users = Rows::Zero(likes.rows(), width);
  Rows items = Rows::Zero(likes.cols(), width);
  for (Rows* side : {&users, &items}) side->leftCols(rank) = small_random_factors(side->rows(), rank, random);
  Floats bias = Floats::Zero(likes.cols());
  const auto keep = static_cast<float>(std::exp(-rate * penalty));
  const std::int64_t draws = std::int64_t{epochs} * likes.nonZeros();
  for (std::int64_t done = 0; done < draws; done += batch) {
    if (done % (64 * batch) == 0)
      progress.report("Fitting BPR", static_cast<double>(done) / static_cast<double>(draws));
    for (const auto [user, liked, other] :
         draw_pairs(likes, static_cast<Index>(std::min<std::int64_t>(batch, draws - done)), random)) {
      float* const own = &users(user, 0);
      float* const up = &items(liked, 0);
      float* const down = &items(other, 0);
      Run margins = Run::Zero();
      for (Index at = 0; at < width; at += 8) margins += Run::Map(own + at) * (Run::Map(up + at) - Run::Map(down + at));
      const float step = rate / (1 + std::exp(bias[liked] - bias[other] + margins.sum()));
      for (Index at = 0; at < width; at += 8) {
        const Run pull = step * Run::Map(own + at);
        Run::Map(own + at) = keep * Run::Map(own + at) + step * (Run::Map(up + at) - Run::Map(down + at));
        Run::Map(up + at) = keep * Run::Map(up + at) + pull;
        Run::Map(down + at) = keep * Run::Map(down + at) - pull;
      }
      bias[liked] = (keep * bias[liked]) + step;
      bias[other] = (keep * bias[other]) - step;
    }
  }
  return {settings, users.leftCols(rank), items.leftCols(rank), std::move(bias)};
}

}  // namespace

LinearFit BprMap::solve(const BprMapSettings& settings, const Progress& progress) {
  // The factors are noisier than this.
  constexpr double ridge_tolerance = 1e-2;
  if (!factors_ || factors_->settings != settings.bpr)
    factors_ = fit_bpr(likes_, settings.bpr, random_, progress.part(0, 0.8));
  const Eigen::RowVectorXf mean = factors_->users.colwise().mean();
  const ShiftedSystems ridge{.matrix = attributes_,
                             .shifts = Vector::Constant(settings.bpr.factors, settings.ridge),
                             .right = attributes_.transposed_times(Rows(factors_->users.rowwise() - mean))};
  ShiftedSolution map = solve_shifted(ridge, {}, ridge_tolerance, progress.part(0.8, 1));
  return {.weights = chained(factors_->bias + factors_->items * mean.transpose(), std::move(map.columns),
                             Rows(factors_->items.transpose())),
          .stop = map.stop};
}

LinearFit cmf(const Centred& attributes, const Centred& likes, const CmfSettings& settings, Random random,
              const Progress& progress) {
  constexpr int sweeps = 8;
  // Of a Gram matrix's trace: the least penalty that single precision can see beside it.
  constexpr double least_penalty_share = 1e-5;
  const auto weight = static_cast<float>(settings.attribute_weight);
  const auto gram = [](const Rows& factors) -> Rows { return column_products(factors, factors).cast<float>(); };
  const auto inverse = [&](const Rows& matrix) {
    return shifted_inverse(matrix, std::max(settings.penalty, (least_penalty_share * matrix.trace()) + 1e-12));
  };

  Rows u = small_random_factors(likes.rows(), settings.factors, random);
  Rows v;
  Rows z;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    progress.report("Fitting CMF", static_cast<double>(sweep) / sweeps);
    if (sweep > 0)
      u = product(Rows(likes.times(v) + weight * attributes.times(z)), inverse(gram(v) + weight * gram(z)));
    const Rows users = gram(u);
    v = product(likes.transposed_times(u), inverse(users));
    z = weight * product(attributes.transposed_times(u), inverse(weight * users));
  }
  // A newcomer's factors come from the attributes' term alone.
  Rows to_factors = weight * product(z, inverse(weight * gram(z)));
  return {.weights = chained(Floats::Zero(likes.cols()), std::move(to_factors), Rows(v.transpose()))};
}

}  // namespace kindling
