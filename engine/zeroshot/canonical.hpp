#pragma once

#include <string>

#include "zeroshot/classifier.hpp"

namespace kindling {

/// An order of examples, features and attributes that the data alone decides, so that rounding, corruption and ties do
/// not depend on how the files were laid out. Columns without distinct names stay where they are.
class CanonicalLayout {
 public:
  CanonicalLayout(const Examples& examples, const std::vector<std::string>& feature_names,
                  const std::vector<std::string>& attribute_names);

  Examples arranged(Examples examples) const;

  /// Of something learnt from arranged examples, with the columns back in the files' order.
  Classifier restored(Classifier classifier) const;
  Rows restored(const Rows& attributes_by_features) const;

 private:
  std::vector<int> features_;
  std::vector<int> attributes_;
};

}  // namespace kindling
