#include "coldstart/scoring/logistic.hpp"

#include "linalg/products.hpp"
#include "linalg/symmetric_eigen.hpp"

// Newton's method, with steps halved until they gain. With features F, weights w, outcomes y and p = sigmoid(F c):
//
//     c <- c - (F' diag(w p (1 - p)) F + diag(precision))^-1 (F' (w (p - y)) + precision (c - prior))

namespace kindling {

LogisticFit fit_logistic(const LogisticExamples& examples, const Vector& prior, const Vector& precision,
                         int most_steps) {
  // The loss is summed from single-precision terms, so a smaller share of it, or of the curvature, is rounding.
  constexpr double least_gain = 1e-6;
  constexpr double least_curvature = 1e-7;
  constexpr int most_halvings = 20;
  const auto outcomes = examples.outcomes.array();
  const auto weights = examples.weights.array();
  const auto logits_at = [&](const Vector& coefficients) -> Eigen::ArrayXf {
    return examples.features * Floats(coefficients.cast<float>());
  };
  const auto loss_at = [&](const Vector& coefficients) {
    const Eigen::ArrayXf z = logits_at(coefficients);
    const Eigen::ArrayXf losses = weights * (z.max(0) - outcomes * z + (-z.abs()).exp().log1p());
    return losses.cast<double>().sum() + (precision.dot((coefficients - prior).cwiseAbs2()) / 2);
  };

  Vector coefficients = prior;
  double loss = loss_at(coefficients);
  for (int step = 0; step < most_steps; ++step) {
    const Eigen::ArrayXf p = logits_at(coefficients).logistic();
    const Rows errors = (weights * (p - outcomes)).matrix();
    const Vector gradient = column_products(examples.features, errors) + precision.cwiseProduct(coefficients - prior);
    const Rows scaled = (weights * p * (1 - p)).sqrt().matrix().asDiagonal() * examples.features;
    Matrix hessian = column_products(scaled, scaled);
    hessian.diagonal() += precision;

    const Vector unit = hessian.diagonal().cwiseSqrt().cwiseInverse();
    const SymmetricEigen shape = positive_eigen(unit.asDiagonal() * hessian * unit.asDiagonal(), least_curvature);
    const Matrix axes = unit.asDiagonal() * shape.vectors;
    Vector move = axes * Vector(axes.transpose() * gradient).cwiseQuotient(shape.values);
    if (move.dot(gradient) <= least_gain * loss) return {coefficients, StopReason::converged};

    double reached = loss_at(coefficients - move);
    for (int halving = 0; halving < most_halvings && !(reached < loss); ++halving) {
      move /= 2;
      reached = loss_at(coefficients - move);
    }
    if (!(reached < loss)) return {coefficients, StopReason::stalled};
    coefficients -= move;
    loss = reached;
  }
  return {coefficients, StopReason::step_limit};
}

}  // namespace kindling
