#include "llae/one_sided_llae.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/limits.hpp"
#include "linalg/leading_eigen.hpp"
#include "linalg/products.hpp"
#include "linalg/shifted_systems.hpp"
#include "linalg/symmetric_eigen.hpp"

// Each pass solves the Sylvester equation (Eq. 13), here with the attributes as the small side:
//
//     (SS' + ridge I + beta (I - UU')) W + W lambda Xc Xc' = SX' + lambda S Xc'
//
// In the eigenbasis of the left bracket, a row w of W with eigenvalue a solves (lambda Xc Xc' + a I) w = c. Then U
// moves towards W's leading singular vectors. Where the items are the small side, the rank term goes with them instead.

namespace kindling {
namespace {

/// The closed form holds six arrays as large as W, where the passes hold two. So it is for a W below this size.
constexpr double most_closed_form_bytes = 1e8;
/// Up to this size, a search keeps its ridge regressions for the next settings.
constexpr double most_cached_bytes = 3e7;
/// Conjugate gradients in single precision get no closer than this.
constexpr double least_residual = 1e-6;

/// The directions that the next pass should spare from the penalty. Algorithm 1 takes W's leading singular vectors,
/// which move by only h / (h + beta) of the way a pass, where h is the curvature of the squared errors. So the
/// penalised part of W is first magnified by the inverse of that. A large h gives Algorithm 1's own step.
Matrix next_spared(const Matrix& gram, const Matrix& spared, const Vector& h, const LlaeSettings& settings) {
  const Vector magnify = 1 + settings.beta / h.array();
  const Vector metric = magnify.cwiseSqrt().cwiseInverse();
  const Matrix kept = row_products(spared, spared);
  const Matrix penalised = Matrix::Identity(h.size(), h.size()) - kept;
  const Matrix step = metric.asDiagonal() * (kept + magnify.asDiagonal() * penalised);
  const Matrix leading = symmetric_eigen(row_products(product(step, gram), step)).vectors.leftCols(settings.rank);
  return orthonormal_basis(metric.cwiseInverse().asDiagonal() * leading);
}

/// Goes on past `now` in the direction from `before`, which about halves the passes where singular values lie close.
Matrix with_momentum(const Matrix& now, const Matrix& before) {
  constexpr double momentum = 0.5;
  if (before.cols() == 0) return now;
  const Matrix projector = (1 + momentum) * row_products(now, now) - momentum * row_products(before, before);
  return symmetric_eigen(projector).vectors.leftCols(now.cols());
}

/// items x `count`: the leading right singular vectors of X stacked on Xc, found on whichever side is shorter.
Rows leading_directions(const LlaeData& data, Index count) {
  const Index users = data.x.rows();
  const auto to_users = [&](const Rows& block) {
    Rows stacked(2 * users, block.cols());
    stacked << data.x.times(block), data.xc.times(block);
    return stacked;
  };
  const auto to_items = [&](const Rows& block) -> Rows {
    return data.x.transposed_times(block.topRows(users)) + data.xc.transposed_times(block.bottomRows(users));
  };
  const bool by_users = 2 * users < data.x.cols();
  const auto apply = [&](const Rows& block) {
    return by_users ? to_users(to_items(block)) : to_items(to_users(block));
  };
  const LeadingEigen leading = leading_eigen(apply, std::min(2 * users, data.x.cols()), count, randomised_svd);
  if (!by_users || leading.values.size() == 0) return by_users ? Rows(data.x.cols(), 0) : leading.vectors;
  // Dividing by a singular value that is mostly rounding would spoil the orthogonality.
  constexpr double least_share = 1e-5;
  const Index kept = (leading.values.array() > least_share * leading.values[0]).count();
  return to_items(leading.vectors.leftCols(kept) *
                  leading.values.head(kept).cwiseSqrt().cwiseInverse().cast<float>().asDiagonal());
}

}  // namespace

/// W after one Sylvester solve, with the large side down and the small side across.
struct OneSidedLlae::Pass {
  Rows rotated{};     ///< large x m: W * rotation
  Matrix rotation{};  ///< m x m, or empty for none
  Matrix gram{};      ///< m x m: W'W, where the rank term needs it
  double objective = 0;
  double large_curvature = 0;               ///< the mean eigenvalue of the large side, as W weighs them
  StopReason stop = StopReason::converged;  ///< of its conjugate gradients
};

OneSidedLlae::OneSidedLlae(const LlaeData& data, Small small, const Vector& values, Rows basis)
    : data_(&data), small_(small), values_(values.cwiseMax(0)), basis_(std::move(basis)) {
  const auto large = static_cast<double>(small == Small::attributes ? data.x.cols() : data.s.cols());
  const double panels = 10 * ShiftedSystems::panel_width * std::max(large, static_cast<double>(data.s.rows()));
  require_memory((2 * weight_bytes()) + (sizeof(float) * panels), "LLAE", "Leave out rare items, tags or users.");
  if (small != Small::leading_items) return;
  likes_along_ = data.x.times(basis_);
  corrupted_along_ = data.xc.times(basis_);
}

double OneSidedLlae::weight_bytes() const {
  const Index large = small_ == Small::attributes ? data_->x.cols() : data_->s.cols();
  return sizeof(float) * static_cast<double>(large) * static_cast<double>(values_.size());
}

OneSidedLlae OneSidedLlae::few_attributes(const LlaeData& data) {
  const SymmetricEigen side = positive_eigen(column_products(data.s, data.s));
  return {data, Small::attributes, side.values, side.vectors.cast<float>()};
}

OneSidedLlae OneSidedLlae::few_items(const LlaeData& data) {
  const SymmetricEigen side = symmetric_eigen(column_products(data.xc, data.xc));
  return {data, Small::items, side.values, side.vectors.cast<float>()};
}

OneSidedLlae OneSidedLlae::leading_items(const LlaeData& data, Index directions) {
  const Rows leading = leading_directions(data, directions);
  const Rows projected = data.xc.times(leading);
  const SymmetricEigen side = symmetric_eigen(column_products(projected, projected));
  return {data, Small::leading_items, side.values, product(leading, Rows(side.vectors.cast<float>()))};
}

/// C = SX' + lambda S Xc' (Eq. 12) along some directions of the small side, which `turn` gives in the basis.
Rows OneSidedLlae::right_side(const Matrix& turn, double lambda) const {
  const auto weight = static_cast<float>(lambda);
  if (small_ == Small::leading_items) {
    const Rows part = turn.cast<float>();
    return data_->s.transposed_times(Rows(product(likes_along_, part) + weight * product(corrupted_along_, part)));
  }
  const Rows directions = product(basis_, Rows(turn.cast<float>()));
  const bool from_attributes = small_ == Small::attributes;
  const Rows users = (from_attributes ? data_->s : data_->x).times(directions);
  if (lambda == 0) return (from_attributes ? data_->x : data_->s).transposed_times(users);
  if (from_attributes) return data_->x.transposed_times(users) + weight * data_->xc.transposed_times(users);
  return data_->s.transposed_times(Rows(users + weight * data_->xc.times(directions)));
}

Vector OneSidedLlae::small_diagonal(const LlaeSettings& settings) const {
  return (small_ == Small::attributes ? 1 : settings.lambda) * values_.array() + settings.ridge;
}

/// Eq. 13, with beta on every direction of the small side but the `spared` ones.
OneSidedLlae::Pass OneSidedLlae::solve_sylvester(const LlaeSettings& settings, const Matrix& spared,
                                                 const Pass& previous, double tolerance,
                                                 const Progress& progress) const {
  const Index m = values_.size();
  const bool from_attributes = small_ == Small::attributes;
  const Centred& large = from_attributes ? data_->xc : data_->s;
  const Matrix penalty = settings.beta * (Matrix::Identity(m, m) - row_products(spared, spared));
  SymmetricEigen side{.values = small_diagonal(settings).array() + settings.beta, .vectors = Matrix::Identity(m, m)};
  if (spared.cols() > 0) side = symmetric_eigen(penalty + Matrix(small_diagonal(settings).asDiagonal()));
  // A shift within rounding of zero marks a system that may be singular.
  constexpr double rounding = 1e-12;
  if (!from_attributes) side.values = (side.values.array() > rounding * side.values.sum()).select(side.values, 0);

  Pass pass{.rotated = Rows(large.cols(), m), .rotation = side.vectors};
  double gain = 0;
  for (Index first = 0; first < m; first += ShiftedSystems::panel_width) {
    const Index width = std::min(ShiftedSystems::panel_width, m - first);
    const Matrix turn = side.vectors.middleCols(first, width);
    const ShiftedSystems systems{.matrix = large,
                                 .scale = from_attributes ? settings.lambda : 1,
                                 .shifts = side.values.segment(first, width),
                                 .right = right_side(turn, settings.lambda)};
    Rows guess;
    if (previous.rotated.size() > 0 && systems.scale > 0 && (systems.shifts.array() > 0).all()) {
      guess = product(previous.rotated, Rows(column_products(previous.rotation, turn).cast<float>()));
    }
    const ShiftedSolution solution = solve_shifted(systems, guess, tolerance, progress);
    pass.rotated.middleCols(first, width) = solution.columns;
    gain += solution.gain;
    pass.stop = std::max(pass.stop, solution.stop);
  }
  pass.objective = data_->objective_at_zero(settings.lambda) - gain;
  if (settings.beta == 0 || settings.rank == 0) return pass;

  const Matrix rotated_gram = column_products(pass.rotated, pass.rotated);
  pass.gram = row_products(product(pass.rotation, rotated_gram), pass.rotation);
  const double tail = symmetric_eigenvalues(pass.gram).tail(m - settings.rank).sum();
  pass.objective += (settings.beta * tail) - penalty.cwiseProduct(pass.gram).sum();
  pass.large_curvature = std::max(gain - side.values.dot(rotated_gram.diagonal()), 1e-6 * gain) / pass.gram.trace();
  return pass;
}

/// With lambda = 0, W is the ridge regression with the light penalty along some item directions and the full one along
/// the rest, and the best directions are those along which the light one gains most. Here SS' is diagonal, so with D
/// the difference of the two inverses they are the leading eigenvectors of C D C'.
OneSidedLlae::Pass OneSidedLlae::closed_form_by_attributes(const LlaeSettings& settings) const {
  const Vector full = (values_.array() + settings.ridge + settings.beta).inverse();
  const Vector root = ((values_.array() + settings.ridge).inverse() - full.array()).sqrt();
  Pass pass{.rotated = right_side(Matrix::Identity(full.size(), full.size()), 0)};
  const Matrix gram = column_products(pass.rotated, pass.rotated);
  const SymmetricEigen gain = symmetric_eigen(root.asDiagonal() * gram * root.asDiagonal());
  const Matrix spared = root.asDiagonal() * gain.vectors.leftCols(settings.rank);
  pass.rotation = row_products(spared, spared);
  pass.rotation.diagonal() += full;
  pass.objective = data_->xx() - full.dot(gram.diagonal()) - gain.values.head(settings.rank).sum();
  return pass;
}

/// The same where the items are few, and each ridge regression is a sparse system.
OneSidedLlae::Pass OneSidedLlae::closed_form_by_items(const LlaeSettings& settings, double tolerance,
                                                      const Progress& progress) {
  const Index m = values_.size();
  if (std::exchange(ridge_tolerance_, tolerance) != tolerance || weight_bytes() > most_cached_bytes) {
    ridges_ = {};
    ridges_stop_ = StopReason::converged;
  }
  ShiftedSystems systems{.matrix = data_->s,
                         .shifts = {},
                         .right = small_ == Small::items ? right_side(Matrix::Identity(m, m), 0)
                                                         : data_->s.transposed_times(likes_along_)};
  const auto ridge = [&](double shift, Index step) {
    systems.shifts = Vector::Constant(m, shift);
    return ridges_.get(shift, [&] {
      ShiftedSolution solution = solve_shifted(systems, {}, tolerance, progress.step(step, 2));
      ridges_stop_ = std::max(ridges_stop_, solution.stop);
      return std::move(solution.columns);
    });
  };
  Pass pass{.rotated = *ridge(settings.ridge + settings.beta, 0)};
  pass.objective = data_->xx() - sum_of_products(systems.right, pass.rotated);
  const Rows difference = *ridge(settings.ridge, 1) - pass.rotated;
  const Matrix gains = column_products(systems.right, difference);
  const SymmetricEigen gain = symmetric_eigen((gains + gains.transpose()) / 2);
  const Rows spared = gain.vectors.leftCols(settings.rank).cast<float>();
  pass.rotated += row_products(product(difference, spared), spared);
  pass.objective -= gain.values.head(settings.rank).sum();
  pass.stop = ridges_stop_;
  return pass;
}

LinearFit OneSidedLlae::fit_of(Pass pass, std::vector<double> objective) const {
  const Floats& mean = data_->x.mean();
  const Rows small = pass.rotation.size() == 0 ? basis_ : product(basis_, Rows(pass.rotation.cast<float>()));
  const auto fit = [&](Weights weights) { return LinearFit{std::move(weights), std::move(objective), pass.stop}; };
  if (small_ == Small::attributes) return fit(chained(mean, row_products(small, pass.rotated)));
  if (small_ == Small::items) return fit(chained(mean, row_products(pass.rotated, small)));
  return fit(chained(mean, std::move(pass.rotated), Rows(small.transpose())));
}

LinearFit OneSidedLlae::solve(const LlaeSettings& given, const Stopping& stopping, const Progress& progress) {
  LlaeSettings settings = given;
  if (settings.rank >= values_.size()) settings.beta = 0;
  const double at_zero = data_->objective_at_zero(settings.lambda);
  const double tolerance = std::max(stopping.tolerance, 1e-9);
  const bool alternates = settings.beta > 0 && settings.rank > 0;
  // While the spared directions still move, solving far more exactly than the last pass gained is wasted.
  double last_gain = alternates ? std::max(1e-2, tolerance) : 0;
  const auto accuracy = [&](int pass) {
    const double slack = pass + 1 < stopping.most_passes ? last_gain / 10 : 0;
    return std::max(0.3 * std::sqrt(std::max(slack, stopping.tolerance)), least_residual);
  };

  if (alternates && settings.lambda == 0 && settings.ridge > 0 && weight_bytes() < most_closed_form_bytes) {
    Pass exact = small_ == Small::attributes ? closed_form_by_attributes(settings)
                                             : closed_form_by_items(settings, accuracy(stopping.most_passes), progress);
    const double objective = exact.objective;
    return fit_of(std::move(exact), {objective});
  }

  Matrix spared(values_.size(), 0);
  Matrix last_step = spared;
  Pass best = solve_sylvester(settings, spared, {}, accuracy(0), progress.step(0, stopping.most_passes));
  std::vector<double> objective{best.objective};
  double caution = 1;
  bool converged = !alternates || !(best.objective < at_zero);
  for (int pass = 1; pass < stopping.most_passes && !converged; ++pass) {
    const Vector h = small_diagonal(settings).array() + (caution * best.large_curvature);
    const Matrix step = next_spared(best.gram, spared, h, settings);
    Pass trial = solve_sylvester(settings, with_momentum(step, last_step), best, accuracy(pass),
                                 progress.step(pass, stopping.most_passes));
    const bool was_exact = last_gain <= 10 * tolerance;
    last_gain = std::abs(best.objective - trial.objective) / (at_zero - best.objective);
    if (trial.objective < best.objective) {
      best = std::move(trial);
      spared = symmetric_eigen(best.gram).vectors.leftCols(settings.rank);
      objective.push_back(best.objective);
      last_step = step;
    } else {
      // The step was too bold. The momentum goes first.
      if (last_step.cols() == 0) caution *= 4;
      last_step.resize(values_.size(), 0);
    }
    converged = was_exact && last_gain <= tolerance;
  }
  if (!converged) best.stop = std::max(best.stop, at_step_limit(last_gain, stopping.negligible_gain));
  return fit_of(std::move(best), std::move(objective));
}

}  // namespace kindling
