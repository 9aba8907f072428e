#pragma once

#include "zeroshot/seen_classes.hpp"

namespace kindling {

struct EszslSettings {
  double attribute_ridge = 0;  ///< beta
  double shrinkage = 1;        ///< gamma, in units of the features' mean variance
  AttributeScale scale = AttributeScale::linear;
};

/// Romera-Paredes & Torr 2015: (SS' + beta I)^-1 S Y' X' (XX' + gamma I)^-1, where S has a column a class.
/// Classes are compared at unit length.
Classifier fit_eszsl(const SeenClasses& seen, const EszslSettings& settings);

struct DapSettings {
  double shrinkage = 1;  ///< of the discriminants' covariance, in units of the features' mean variance
};

/// Lampert et al. 2014: a probability for each yes/no attribute, here from a linear discriminant, multiplied
/// over a class's attributes and divided by their priors.
Classifier fit_dap(const SeenClasses& seen, const DapSettings& settings);

}  // namespace kindling
