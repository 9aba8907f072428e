#pragma once

#include "kindling/matrix.hpp"
#include "linalg/stopping.hpp"

namespace kindling {

struct LogisticExamples {
  Rows features{};    ///< examples x features
  Floats outcomes{};  ///< 0 or 1
  Floats weights{};
};

struct LogisticFit {
  Vector coefficients;
  StopReason stop = StopReason::converged;
};

/// The coefficients with the least weighted log loss plus sum of precision * (coefficient - prior)^2 / 2, by
/// Newton's method. Each precision is positive.
LogisticFit fit_logistic(const LogisticExamples& examples, const Vector& prior, const Vector& precision,
                         int most_steps = 40);

}  // namespace kindling
