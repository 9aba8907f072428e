#include "evaluation/interval.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace kindling {
namespace {

/// The 97.5% point of Student's t: exact up to four degrees of freedom, then its expansion around the normal's.
double student_quantile(std::size_t degrees) {
  constexpr std::array few{12.7062, 4.3027, 3.1824, 2.7764};
  if (degrees <= few.size()) return few.at(degrees - 1);
  const double inverse = 1 / static_cast<double>(degrees);
  return 1.959964 + inverse * (2.372271 + inverse * (2.822499 + inverse * (2.555850 + inverse * 1.589534)));
}

}  // namespace

Interval mean_interval(std::span<const double> samples) {
  const auto count = static_cast<double>(samples.size());
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  double margin = std::numeric_limits<double>::quiet_NaN();
  if (samples.size() > 1) {
    double squares = 0;
    for (const double sample : samples) squares += (sample - mean) * (sample - mean);
    margin = student_quantile(samples.size() - 1) * std::sqrt(squares / (count - 1) / count);
  }
  return {mean, mean - margin, mean + margin};
}

Interval widened(const Interval& interval, double factor) {
  const double margin = (interval.high - interval.value) * std::sqrt(factor);
  return {interval.value, interval.value - margin, interval.value + margin};
}

Interval resampled_interval(std::span<const double> samples, double held_out_ratio) {
  return widened(mean_interval(samples), 1 + (static_cast<double>(samples.size()) * held_out_ratio));
}

}  // namespace kindling
