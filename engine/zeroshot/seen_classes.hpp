#pragma once

#include <optional>

#include "zeroshot/classifier.hpp"
#include "zeroshot/settings.hpp"

namespace kindling {

/// Sums over examples, along `SeenClasses::axes`.
struct FeatureSums {
  Matrix by_class;  ///< classes x axes
  Matrix products;  ///< axes x axes
};

/// All that the methods need of their training examples, so that a search never goes back to them.
struct SeenClasses {
  bool as_published = false;             ///< no centring and no whitening; the axes are then the features themselves
  Rows attributes;                       ///< classes x attributes
  Vector counts;                         ///< examples a class
  Floats origin;                         ///< the features' mean
  Matrix axes;                           ///< features x axes, the principal ones
  Vector squares;                        ///< the sum of squares along each axis, largest first where they are principal
  Matrix class_sums;                     ///< classes x axes
  std::optional<FeatureSums> corrupted;  ///< absent where it would be `class_sums` and diag(`squares`)

  double examples() const { return counts.sum(); }

  /// Centred on these classes, with a mean squared length of 1.
  AttributeCoding coding(AttributeScale scale) const;

  /// The variance along each axis, plus `shrinkage` times their mean.
  Vector shrunk_variances(double shrinkage) const;
};

/// Every class of `training` has an example.
SeenClasses summarise(const Examples& training, const ZeroShotOptions& options);

}  // namespace kindling
