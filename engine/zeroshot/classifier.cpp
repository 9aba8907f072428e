#include "zeroshot/classifier.hpp"

#include "linalg/products.hpp"

namespace kindling {

Rows AttributeCoding::apply(const Rows& attributes) const {
  Rows coded = attributes;
  if (form == Form::root) {
    coded = coded.array().sign() * coded.array().abs().sqrt();
    for (auto row : coded.rowwise()) row.normalize();
  }
  coded.rowwise() -= centre.transpose();
  if (form == Form::binary) return (coded.array() > 0).cast<float>();
  return gain * coded;
}

Rows Classifier::scores(const Rows& features, const Rows& attributes) const {
  Rows classes = coding.apply(attributes);
  if (metric.size() > 0) {
    const Floats squared = product(classes, metric).cwiseProduct(classes).rowwise().sum();
    classes = (squared.array() > 0).select(squared.array().rsqrt(), 0).matrix().asDiagonal() * classes;
  }
  Rows scores = row_products(Rows(features.rowwise() - origin.transpose()), product(classes, encoder));
  scores.rowwise() += classes.lazyProduct(offset).eval().transpose();
  return scores;
}

std::vector<int> best_classes(const Rows& scores) {
  std::vector<int> best(scores.rows());
  for (Index row = 0; row < scores.rows(); ++row) {
    // Classes that differ only in attributes that no seen class varies in are tied, and rounding must not decide.
    const float nearly_best = scores.row(row).maxCoeff() - 1e-4F * scores.row(row).cwiseAbs().maxCoeff();
    while (scores(row, best[row]) < nearly_best) ++best[row];
  }
  return best;
}

std::vector<double> class_accuracies(const Classifier& classifier, const Examples& test) {
  const std::vector<int> best = best_classes(classifier.scores(test.features, test.attributes));
  std::vector<double> accuracies(test.attributes.rows());
  std::vector<int> counts(accuracies.size());
  for (std::size_t row = 0; row < best.size(); ++row) {
    ++counts[test.labels[row]];
    if (best[row] == test.labels[row]) ++accuracies[best[row]];
  }
  for (std::size_t label = 0; label < counts.size(); ++label) accuracies[label] /= counts[label];
  return accuracies;
}

}  // namespace kindling
