#pragma once

#include <map>
#include <utility>

#include "llae/dense_llae.hpp"
#include "zeroshot/seen_classes.hpp"

namespace kindling {

/// LLAE's workings, beyond what classifying needs.
struct Autoencoder {
  Rows decoder;  ///< attributes x features: a class s looks like origin + decoder' s
  Vector singular_values;
  std::vector<double> objective;  ///< after each pass
  StopReason stop = StopReason::converged;
};

/// Fits any method with any settings to one set of seen classes, and keeps the factorisations that they share.
/// For one thread at a time.
class Learner {
 public:
  explicit Learner(SeenClasses seen) : seen_(std::move(seen)) {}

  const SeenClasses& seen() const { return seen_; }
  Classifier classifier(const ZeroShotSettings& settings);
  Autoencoder autoencoder(const ZeroShotSettings& settings);

 private:
  /// LLAE for one scaling of the attributes and the features.
  struct Problem {
    AttributeCoding coding;
    Vector whitening;  ///< a factor an axis
    DiagonalLlae diagonal;
    Matrix attribute_basis;  ///< attributes x p
    Matrix feature_basis;    ///< empty where the axes already make Xc Xc' diagonal

    /// W, p x axes.
    LlaeSolution solve(const LlaeSettings& settings) const;
  };

  Problem pose(const ZeroShotSettings& settings) const;
  const Problem& problem(const ZeroShotSettings& settings);
  Rows to_features(const Problem& problem, const Matrix& weights) const;

  SeenClasses seen_;
  std::map<std::pair<AttributeScale, double>, Problem> problems_;
};

}  // namespace kindling
