#include "zeroshot/seen_classes.hpp"

#include <cmath>

#include "core/limits.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "linalg/products.hpp"
#include "linalg/symmetric_eigen.hpp"

namespace kindling {
namespace {

/// Below this share of the largest, a variance is the rounding of single-precision sums.
constexpr double variance_noise = 1e-7;

Matrix sum_by_class(const Rows& features, const Examples& training) {
  Matrix sums = Matrix::Zero(features.cols(), training.attributes.rows());
  for (Index row = 0; row < features.rows(); ++row) sums.col(training.labels[row]) += features.row(row).cast<double>();
  return sums.transpose();
}

/// From the smaller of the two Gram matrices.
SymmetricEigen principal_axes(const Rows& centred) {
  if (centred.cols() <= centred.rows()) return positive_eigen(column_products(centred, centred), variance_noise);
  const Matrix examples = centred.cast<double>();
  SymmetricEigen axes = positive_eigen(row_products(examples, examples), variance_noise);
  axes.vectors = column_products(examples, axes.vectors) * axes.values.cwiseSqrt().cwiseInverse().asDiagonal();
  return axes;
}

Rows with_zeros(Rows features, double share, Random random) {
  for (float& value : features.reshaped<Eigen::RowMajor>()) {
    if (random.uniform() < share) value = 0;
  }
  return features;
}

}  // namespace

AttributeCoding SeenClasses::coding(AttributeScale scale) const {
  AttributeCoding coding{scale == AttributeScale::root ? AttributeCoding::Form::root : AttributeCoding::Form::linear,
                         Floats::Zero(attributes.cols())};
  if (as_published) return coding;
  coding.centre = coding.apply(attributes).colwise().mean();
  const float length = coding.apply(attributes).stableNorm();
  if (length > 0) coding.gain = std::sqrt(static_cast<float>(attributes.rows())) / length;
  return coding;
}

Vector SeenClasses::shrunk_variances(double shrinkage) const {
  if (squares.size() == 0) return {};
  return (squares.array() + shrinkage * squares.mean()) / examples();
}

SeenClasses summarise(const Examples& training, const ZeroShotOptions& options) {
  const Rows& features = training.features;
  const Index width = features.cols();
  const auto side = static_cast<double>(options.as_published() ? width : std::min(width, features.rows()));
  require_memory(48 * side * static_cast<double>(width) + 16 * static_cast<double>(features.size()),
                 format("Learning from {}", counted(width, "feature")), "Use fewer features.");

  SeenClasses seen;
  seen.as_published = options.as_published();
  seen.attributes = training.attributes;
  seen.counts = Vector::Zero(training.attributes.rows());
  for (const int label : training.labels) ++seen.counts[label];

  if (seen.as_published) {
    seen.origin = Floats::Zero(width);
    seen.axes = Matrix::Identity(width, width);
    seen.squares = features.cast<double>().colwise().squaredNorm();
    seen.class_sums = sum_by_class(features, training);
  } else {
    seen.origin = (sum_by_class(features, training).colwise().sum() / seen.examples()).cast<float>();
    const Rows centred = features.rowwise() - seen.origin.transpose();
    SymmetricEigen principal = principal_axes(centred);
    seen.axes = std::move(principal.vectors);
    seen.squares = std::move(principal.values);
    seen.class_sums = product(sum_by_class(centred, training), seen.axes);
  }

  const double share = options.corruption_share();
  if (share > 0 || seen.as_published) {
    Rows corrupted = with_zeros(features, share, Random(options.seed));
    corrupted.rowwise() -= static_cast<float>(1 - share) * seen.origin.transpose();
    if (!seen.as_published) corrupted = product(corrupted, Rows(seen.axes.cast<float>()));
    seen.corrupted = {sum_by_class(corrupted, training), column_products(corrupted, corrupted)};
  }
  return seen;
}

}  // namespace kindling
