#pragma once

#include <cstdint>
#include <vector>

#include "zeroshot/examples.hpp"

namespace kindling {

/// Turns a class's attributes into the vector s that a method works with.
struct AttributeCoding {
  enum class Form : std::uint8_t { linear, root, binary };

  Form form = Form::linear;
  Floats centre;  ///< subtracted after the root; for the binary form, the thresholds
  float gain = 1;

  /// classes x attributes, both ways.
  Rows apply(const Rows& attributes) const;
};

/// For each example, the class with the best score; of equals, the first.
struct Predictions {
  std::vector<int> classes;
  Floats scores;  ///< NaN where some class's score was not finite
};

/// LLAE, ESZSL and DAP all score a class s for an example x as s' (encoder (x - origin) + offset) / length(s).
struct Classifier {
  AttributeCoding coding;
  Floats origin;  ///< features
  Rows encoder;   ///< attributes x features
  Floats offset;  ///< attributes
  Rows metric;    ///< length(s)^2 = s' metric s. Empty where scores are not divided

  /// examples x classes
  Rows scores(const Rows& features, const Rows& attributes) const;

  /// Holds the scores of only a few examples at a time.
  Predictions predict(const Rows& features, const Rows& attributes) const;
};

/// For each class, the share of its examples that is recognised, among the classes of `test` alone.
std::vector<double> class_accuracies(const Classifier& classifier, const Examples& test);

}  // namespace kindling
