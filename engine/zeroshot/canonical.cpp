#include "zeroshot/canonical.hpp"

#include <algorithm>
#include <numeric>

#include "data/id_order.hpp"

namespace kindling {
namespace {

std::vector<int> unchanged_order(Index count) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

std::vector<int> order_by_name(const std::vector<std::string>& names, Index count) {
  IdMap distinct;
  for (const std::string& name : names) distinct.add(name);
  return distinct.size() == count ? canonical_order(distinct) : unchanged_order(count);
}

Rows picked_entries(const Rows& matrix, const std::vector<int>& rows, const std::vector<int>& columns) {
  return matrix(rows, columns);
}

}  // namespace

CanonicalLayout::CanonicalLayout(const Examples& examples, const std::vector<std::string>& feature_names,
                                 const std::vector<std::string>& attribute_names)
    : features_(order_by_name(feature_names, examples.features.cols())),
      attributes_(order_by_name(attribute_names, examples.attributes.cols())) {}

Examples CanonicalLayout::arranged(Examples examples) const {
  std::vector<int> rows = unchanged_order(examples.features.rows());
  std::ranges::sort(rows, [&](int one, int other) {
    if (examples.labels[one] != examples.labels[other]) return examples.labels[one] < examples.labels[other];
    for (const int column : features_) {
      const float difference = examples.features(one, column) - examples.features(other, column);
      if (difference != 0) return difference < 0;
    }
    return false;
  });
  std::ranges::sort(examples.labels);
  return {.features = picked_entries(examples.features, rows, features_),
          .labels = std::move(examples.labels),
          .attributes = picked_entries(examples.attributes, unchanged_order(examples.attributes.rows()), attributes_)};
}

Classifier CanonicalLayout::restored(Classifier classifier) const {
  const std::vector<int> attributes = places_in(attributes_);
  classifier.coding.centre = Floats(classifier.coding.centre(attributes));
  classifier.origin = Floats(classifier.origin(places_in(features_)));
  classifier.encoder = restored(classifier.encoder);
  classifier.offset = Floats(classifier.offset(attributes));
  if (classifier.metric.size() > 0) classifier.metric = picked_entries(classifier.metric, attributes, attributes);
  return classifier;
}

Rows CanonicalLayout::restored(const Rows& attributes_by_features) const {
  return picked_entries(attributes_by_features, places_in(attributes_), places_in(features_));
}

}  // namespace kindling
