#pragma once

#include <algorithm>

#include "kindling/results.hpp"

namespace kindling {

// What the models share in making their results.

/// Of a lead where more is better.
inline Finding finding_of(const Interval& lead) {
  if (lead.low > 0) return Finding::helped;
  return lead.high < 0 ? Finding::hurt : Finding::no_difference;
}

inline Verdict verdict_on(const Interval& lead, std::string rival) {
  return {finding_of(lead), lead.value, lead.low, lead.high, std::move(rival)};
}

inline Interval in_percent(const Interval& share) { return {100 * share.value, 100 * share.low, 100 * share.high}; }

inline CurvePoint curve_point(std::string curve, std::string series, double x, const Interval& y) {
  return {std::move(curve), std::move(series), x, y.value, y.low, y.high};
}

inline bool was_tuned(const std::vector<std::string>& tuned, std::string_view option) {
  return std::ranges::find(tuned, option) != tuned.end();
}

/// `prefix` with each of `count` numbers from `first` on.
std::vector<std::string> numbered_labels(std::string_view prefix, Index first, Index count);

/// Says so where the matrices show fewer than `all`, and which `option` ("max-rows") shows more.
void note_cut(Index shown, Index all, std::string_view noun, const std::string& option, Notes& notes);

}  // namespace kindling
