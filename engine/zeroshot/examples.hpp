#pragma once

#include <span>
#include <vector>

#include "kindling/matrix.hpp"

namespace kindling {

/// Labelled examples, and what is known about their classes.
struct Examples {
  Rows features;            ///< examples x features
  std::vector<int> labels;  ///< each example's row of `attributes`
  Rows attributes;          ///< classes x attributes

  /// Only the examples of `classes`, which are numbered anew in that order.
  Examples of_classes(std::span<const int> classes) const;

  /// The classes that have an example, apart from `excluded`.
  std::vector<int> classes_apart_from(std::span<const int> excluded) const;
};

}  // namespace kindling
