#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "evaluation/interval.hpp"
#include "kindling/report.hpp"

namespace kindling {

// What the reports of all evaluations share, so that one view and one type serve them all.

/// Of a lead where more is better: "helped", "hurt" or "no_difference".
std::string_view outcome_of(const Interval& lead);

/// "beats popularity: +2.0 points (95% interval +1.6 to +2.3)."
std::string lead_over(std::string_view rival, const Interval& points);

Json verdict_json(std::string_view outcome, const std::string& text, const Interval& difference);

Interval in_percent(const Interval& share);

/// With three more cells: the value, and the ends of its interval.
Row with_interval(Row row, const Interval& interval);

/// Each row is a curve, a series, x and an interval.
ResultTable curves_table(std::vector<Row> rows);

}  // namespace kindling
