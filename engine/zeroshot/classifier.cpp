#include "zeroshot/classifier.hpp"

#include <algorithm>
#include <limits>

#include "core/parallel.hpp"
#include "linalg/products.hpp"

namespace kindling {
namespace {

/// A few megabytes, and still enough for fast products.
constexpr Index scores_at_a_time = 1'000'000;

/// Scores examples for some classes. Borrows the classifier.
class ClassScorer {
 public:
  ClassScorer(const Classifier& classifier, const Rows& attributes) : origin_(&classifier.origin) {
    Rows classes = classifier.coding.apply(attributes);
    if (classifier.metric.size() > 0) {
      const Floats squared = product(classes, classifier.metric).cwiseProduct(classes).rowwise().sum();
      classes = (squared.array() > 0).select(squared.array().rsqrt(), 0).matrix().asDiagonal() * classes;
    }
    weights_ = product(classes, classifier.encoder);
    offsets_ = classes.lazyProduct(classifier.offset);
  }

  Rows scores(const RowsView& features) const {
    Rows scores = row_products(Rows(features.rowwise() - origin_->transpose()), weights_);
    scores.rowwise() += offsets_.transpose();
    return scores;
  }

 private:
  const Floats* origin_;
  Rows weights_;  ///< classes x features
  Floats offsets_;
};

}  // namespace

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
  return ClassScorer(*this, attributes).scores(features);
}

Predictions Classifier::predict(const Rows& features, const Rows& attributes) const {
  const ClassScorer scorer(*this, attributes);
  Predictions best{std::vector<int>(features.rows()), Floats(features.rows())};
  const Index block = std::max<Index>(scores_at_a_time / std::max(attributes.rows(), features.cols()), 16);
  parallel_blocks(features.rows(), block, [&](Index first, Index count) {
    const Rows all = scorer.scores(features.middleRows(first, count));
    for (Index row = 0; row < count; ++row) {
      // Classes that differ only in attributes that no seen class varies in are tied, and rounding must not decide.
      const float nearly_best = all.row(row).maxCoeff() - (1e-4F * all.row(row).cwiseAbs().maxCoeff());
      int& label = best.classes[first + row];
      while (all(row, label) < nearly_best) ++label;
      best.scores[first + row] = all.row(row).allFinite() ? all(row, label) : std::numeric_limits<float>::quiet_NaN();
    }
  });
  return best;
}

std::vector<double> class_accuracies(const Classifier& classifier, const Examples& test) {
  const std::vector<int> best = classifier.predict(test.features, test.attributes).classes;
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
