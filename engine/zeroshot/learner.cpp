#include "zeroshot/learner.hpp"

#include <cmath>

#include "linalg/products.hpp"
#include "linalg/symmetric_eigen.hpp"
#include "zeroshot/baselines/baselines.hpp"

namespace kindling {
namespace {

/// Leaves the axes with a mean variance of 1, so that lambda means the same at any shrinkage.
Vector whitening_factors(const SeenClasses& seen, double shrinkage) {
  if (seen.as_published) return Vector::Ones(seen.squares.size());
  const Vector inverse = seen.shrunk_variances(shrinkage).cwiseInverse();
  const double total = seen.examples() * static_cast<double>(inverse.size());
  return (inverse * (total / inverse.dot(seen.squares))).cwiseSqrt();
}

}  // namespace

Learner::Problem Learner::pose(const ZeroShotSettings& settings) const {
  Problem posed;
  posed.coding = seen_.coding(settings.scale);
  posed.whitening = whitening_factors(seen_, settings.shrinkage);
  const auto whiten = posed.whitening.asDiagonal();
  const Matrix s = posed.coding.apply(seen_.attributes).cast<double>();
  const Matrix ss = column_products(s, Matrix(seen_.counts.asDiagonal() * s));
  const Matrix sx = column_products(s, seen_.class_sums) * whiten;
  const Vector squares = seen_.squares.cwiseProduct(posed.whitening.cwiseAbs2());

  if (seen_.corrupted) {
    const DenseLlae route({.ss = ss,
                           .sx = sx,
                           .sxc = column_products(s, seen_.corrupted->by_class) * whiten,
                           .xcxc = whiten * seen_.corrupted->products * whiten,
                           .xx = squares.sum()});
    posed.diagonal = route.diagonal();
    posed.attribute_basis = route.attribute_basis();
    posed.feature_basis = route.item_basis();
  } else {
    const SymmetricEigen attributes = positive_eigen(ss);
    const Matrix rotated = column_products(attributes.vectors, sx);
    posed.diagonal = {.ss = attributes.values, .xcxc = squares, .sx = rotated, .sxc = rotated, .xx = squares.sum()};
    posed.attribute_basis = attributes.vectors;
  }
  return posed;
}

const Learner::Problem& Learner::problem(const ZeroShotSettings& settings) {
  const std::pair key(settings.scale, settings.shrinkage);
  if (!problems_.contains(key)) problems_.emplace(key, pose(settings));
  return problems_.at(key);
}

LlaeSolution Learner::Problem::solve(const LlaeSettings& settings) const {
  LlaeSolution solution = solve_llae(diagonal, settings);
  if (feature_basis.size() > 0) solution.weights = row_products(solution.weights, feature_basis);
  return solution;
}

Rows Learner::to_features(const Problem& problem, const Matrix& weights) const {
  const Matrix on_features = seen_.as_published ? weights : row_products(weights, seen_.axes);
  return product(problem.attribute_basis, on_features).cast<float>();
}

Classifier Learner::classifier(const ZeroShotSettings& settings) {
  if (settings.method == ZeroShotMethod::eszsl)
    return fit_eszsl(seen_,
                     {.attribute_ridge = settings.beta, .shrinkage = settings.shrinkage, .scale = settings.scale});
  if (settings.method == ZeroShotMethod::dap) return fit_dap(seen_, {.shrinkage = settings.shrinkage});

  // Both directions rank the classes by a cosine with the numerator s'Wx. They differ in |W's| against |s|.
  const Problem& posed = problem(settings);
  const Matrix weights = posed.solve(settings.llae()).weights;
  const Matrix& basis = posed.attribute_basis;
  const Index attributes = seen_.attributes.cols();
  const Matrix metric = settings.direction == Direction::decoder
                            ? row_products(product(basis, row_products(weights, weights)), basis)
                            : Matrix::Identity(attributes, attributes);
  return {.coding = posed.coding,
          .origin = seen_.origin,
          .encoder = to_features(posed, weights * posed.whitening.asDiagonal()),
          .offset = Floats::Zero(attributes),
          .metric = metric.cast<float>()};
}

Autoencoder Learner::autoencoder(const ZeroShotSettings& settings) {
  const Problem& posed = problem(settings);
  const LlaeSolution solution = posed.solve(settings.llae());
  return {.decoder = to_features(posed, solution.weights * posed.whitening.cwiseInverse().asDiagonal()),
          .singular_values = singular_values(solution.weights),
          .objective = solution.objective,
          .stop = solution.stop};
}

}  // namespace kindling
