#pragma once

#include <span>

namespace kindling {

/// An estimate with its 95% confidence interval.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// The mean of independent samples, with Student's interval. One sample has no interval, so its ends are NaN.
Interval mean_interval(std::span<const double> samples);

}  // namespace kindling
