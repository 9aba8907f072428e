#include "llae/diagonal_llae.hpp"

#include "linalg/leading_eigen.hpp"
#include "linalg/products.hpp"
#include "linalg/symmetric_eigen.hpp"

// The rank term is beta |W - L|^2 for the best L of the given rank. With h = ss_i + lambda xcxc_j + ridge, the
// best W for a given L is (C + beta L) / (h + beta), and what is then left of the objective is
//
//     constant - sum of C^2 / h + sum of stiffness * (C / h - L)^2,    stiffness = beta h / (h + beta).
//
// So L is a weighted low-rank fit to C / h. Improving its two factors in turn takes a few passes, where taking L
// from the singular vectors of W, as Algorithm 1 does, takes about beta / h. Both stop at the same points.

namespace kindling {
namespace {

/// Columns with the span of `factor` that are orthonormal under the row weights `firm` and orthogonal under `soft`.
/// Under any weights in between they are then nearly orthogonal.
Matrix decoupled_basis(const Matrix& factor, const Vector& firm, const Vector& soft) {
  Matrix basis = factor;
  for (Index column = 0; column < basis.cols(); ++column) basis.col(column).normalize();
  const SymmetricEigen scale = positive_eigen(column_products(basis, Matrix(firm.asDiagonal() * basis)), 1e-14);
  basis = product(basis, Matrix(scale.vectors * scale.values.cwiseSqrt().cwiseInverse().asDiagonal()));
  return product(basis, symmetric_eigen(column_products(basis, Matrix(soft.asDiagonal() * basis))).vectors);
}

/// Exact where that is quick. Otherwise a rough start will do, since the passes refine it.
Matrix leading_vectors(const Matrix& gram, int count) {
  constexpr int most_quick_rows = 400;
  if (gram.rows() <= std::max(most_quick_rows, 4 * count)) return symmetric_eigen(gram).vectors.leftCols(count);
  const Rows scaled = (gram / gram.trace()).cast<float>();
  const auto apply = [&](const Rows& block) { return product(scaled, block); };
  return leading_eigen(apply, gram.rows(), count, {.most_passes = 8}).vectors.cast<double>();
}

/// L = fixed * free', seen from the side whose factor is held.
struct FactorPair {
  Matrix fixed;  ///< rows x rank
  Matrix free;   ///< columns x rank
};

/// One side's view of the weighted fit.
struct WeightedFit {
  Matrix target;     ///< rows x columns
  Matrix stiffness;  ///< rows x columns, firmest in the first row and column

  /// Improves the free factor by a preconditioned step of the best length for each column, and swaps the sides.
  FactorPair improve(const FactorPair& pair) const {
    const Vector firm = stiffness.col(0);
    const Matrix basis = decoupled_basis(pair.fixed, firm, stiffness.col(stiffness.cols() - 1));
    const Matrix free = product(pair.free, column_products(pair.fixed, Matrix(firm.asDiagonal() * basis)));

    Matrix work = row_products(basis, free);
    work = stiffness.cwiseProduct(target - work);
    const Matrix descent = column_products(work, basis);
    const Matrix step = descent.cwiseQuotient(column_products(stiffness, Matrix(basis.cwiseAbs2())));
    work = row_products(basis, step);
    const Vector curvature = stiffness.cwiseProduct(work.cwiseAbs2()).colwise().sum().transpose();
    const Vector length = descent.cwiseProduct(step).rowwise().sum().cwiseQuotient(curvature.cwiseMax(1e-300));
    return {.fixed = free + length.asDiagonal() * step, .free = basis};
  }

  double misfit(const Matrix& low_rank) const { return stiffness.cwiseProduct((target - low_rank).cwiseAbs2()).sum(); }

  /// The best span for the left factor if the stiffness were the same along each row, as it is for lambda = 0.
  FactorPair start(int rank) const {
    const Matrix scaled = stiffness.cwiseSqrt().cwiseProduct(target);
    const Matrix leading = leading_vectors(row_products(scaled, scaled), rank);
    const Vector unscale = stiffness.rowwise().mean().cwiseSqrt().cwiseInverse();
    return {.fixed = unscale.asDiagonal() * leading, .free = Matrix::Zero(target.cols(), leading.cols())};
  }
};

}  // namespace

LlaeSolution solve_llae(const DiagonalLlae& problem, const LlaeSettings& settings, const Stopping& stopping,
                        const Progress& progress) {
  const Index rows = problem.ss.size();
  const Index columns = problem.xcxc.size();
  const double beta = settings.rank >= std::min(rows, columns) ? 0 : settings.beta;
  const double at_zero = problem.xx + (settings.lambda * problem.ss.sum());
  const Matrix c = problem.sx + settings.lambda * problem.sxc;
  Matrix h = (settings.lambda * problem.xcxc.transpose()).replicate(rows, 1);
  h.colwise() += Vector(problem.ss.array() + settings.ridge);

  LlaeSolution solution{.weights = c.array() / (h.array() + beta), .objective = {}};
  solution.objective.push_back(at_zero - solution.weights.cwiseProduct(c).sum());
  if (beta == 0 || settings.rank == 0 || c.isZero(0)) return solution;

  const WeightedFit by_column{.target = c.cwiseQuotient(h), .stiffness = beta * h.array() / (h.array() + beta)};
  const WeightedFit by_row{.target = by_column.target.transpose(), .stiffness = by_column.stiffness.transpose()};
  const double unrestrained = at_zero - by_column.target.cwiseProduct(c).sum();
  FactorPair pair = by_column.start(settings.rank);
  solution.stop = StopReason::step_limit;
  for (int pass = 1; pass < stopping.most_passes; ++pass) {
    progress.report("Solving LLAE", static_cast<double>(pass) / stopping.most_passes);
    pair = by_row.improve(by_column.improve(pair));
    const Matrix low_rank = row_products(pair.fixed, pair.free);
    const double objective = unrestrained + by_column.misfit(low_rank);
    const double gain = solution.objective.back() - objective;
    if (gain <= 0) {
      solution.stop = StopReason::stalled;
      break;
    }
    solution.weights = (c + beta * low_rank).array() / (h.array() + beta);
    solution.objective.push_back(objective);
    if (gain <= stopping.tolerance * (at_zero - objective)) {
      solution.stop = StopReason::converged;
      break;
    }
    solution.stop = at_step_limit(gain / (at_zero - objective), stopping.negligible_gain);
  }
  return solution;
}

Vector singular_values(const Matrix& weights) {
  const bool wide = weights.rows() <= weights.cols();
  const Matrix gram = wide ? row_products(weights, weights) : column_products(weights, weights);
  return symmetric_eigenvalues(gram).cwiseMax(0).cwiseSqrt();
}

}  // namespace kindling
