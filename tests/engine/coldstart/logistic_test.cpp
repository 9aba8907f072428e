#include "coldstart/scoring/logistic.hpp"

#include <doctest/doctest.h>

#include <cmath>

namespace kindling {

TEST_CASE("Newton's method finds the log odds, and says when it was cut short") {
  const LogisticExamples examples{.features = Rows::Ones(2, 1), .outcomes = Floats{{1, 0}}, .weights = Floats{{99, 1}}};
  const Vector prior = Vector::Zero(1);
  const Vector precision = Vector::Constant(1, 1e-6);
  const LogisticFit fit = fit_logistic(examples, prior, precision);
  CHECK(fit.stop == StopReason::converged);
  CHECK(fit.coefficients[0] == doctest::Approx(std::log(99)).epsilon(1e-3));
  CHECK(fit_logistic(examples, prior, precision, 2).stop == StopReason::step_limit);
}

}  // namespace kindling
