#include "zeroshot/baselines/baselines.hpp"

#include <algorithm>

#include "linalg/products.hpp"
#include "linalg/symmetric_eigen.hpp"

namespace kindling {

Classifier fit_eszsl(const SeenClasses& seen, const EszslSettings& settings) {
  const AttributeCoding coding = seen.coding(settings.scale);
  const Matrix s = coding.apply(seen.attributes).cast<double>();
  // Counted by example, so that beta means what it does in LLAE.
  const SymmetricEigen ss = positive_eigen(seen.counts.mean() * column_products(s, s));
  const Matrix weights = (ss.values.array() + settings.attribute_ridge).inverse().matrix().asDiagonal() *
                         column_products(product(s, ss.vectors), seen.class_sums) *
                         seen.shrunk_variances(settings.shrinkage).cwiseInverse().asDiagonal();
  return {.coding = coding,
          .origin = seen.origin,
          .encoder = product(ss.vectors, row_products(weights, seen.axes)).cast<float>(),
          .offset = Floats::Zero(s.cols()),
          .metric = Rows::Identity(s.cols(), s.cols())};
}

Classifier fit_dap(const SeenClasses& seen, const DapSettings& settings) {
  const AttributeCoding coding{AttributeCoding::Form::binary, seen.attributes.colwise().mean()};
  const Matrix present = coding.apply(seen.attributes).cast<double>();
  const Vector variances = seen.shrunk_variances(settings.shrinkage);
  const Matrix sums = column_products(present, seen.class_sums);

  // Each row gives an attribute's log odds less its prior's. Where all seen classes agree, it stays zero.
  Matrix weights = Matrix::Zero(sums.rows(), sums.cols());
  Floats offset = Floats::Zero(sums.rows());
  for (Index attribute = 0; attribute < sums.rows(); ++attribute) {
    const double prior = present.col(attribute).dot(seen.counts) / seen.examples();
    if (prior <= 0 || prior >= 1) continue;
    const double spread = prior * (1 - prior);
    const Vector gap = sums.row(attribute) / (seen.examples() * spread);
    // Sherman-Morrison turns the inverse of the total covariance into that of the one within the two groups.
    Vector direction = gap.cwiseQuotient(variances);
    direction /= std::max(1 - spread * gap.dot(direction), 1e-6);
    weights.row(attribute) = direction;
    offset[attribute] = static_cast<float>((prior - 0.5) * direction.dot(gap));
  }
  return {coding, seen.origin, row_products(weights, seen.axes).cast<float>(), offset, {}};
}

}  // namespace kindling
