#pragma once

#include <span>

#include "kindling/results.hpp"

namespace kindling {

/// The mean of independent samples, with Student's interval. One sample has no interval, so its ends are NaN.
Interval mean_interval(std::span<const double> samples);

/// For an estimate whose variance is `factor` times what `interval` shows.
Interval widened(const Interval& interval, double factor);

/// A mean of results on random splits of one data set, which share most of their data. Nadeau & Bengio (2003) allow
/// for that by the ratio of what a split holds out to what it learns from.
Interval resampled_interval(std::span<const double> samples, double held_out_ratio);

/// Whether `gain` is more than `errors` standard errors above zero.
inline bool stands_out(const Interval& gain, double errors) {
  return gain.value > errors * (gain.high - gain.value) / 1.96;
}

}  // namespace kindling
