#include "tasks/comparison.hpp"

#include <cmath>

#include "core/text.hpp"

namespace kindling {

std::string_view outcome_of(const Interval& lead) {
  if (lead.low > 0) return "helped";
  return lead.high < 0 ? "hurt" : "no_difference";
}

std::string lead_over(std::string_view rival, const Interval& points) {
  const char* finding = "is not measurably different from";
  if (points.low > 0) finding = "beats";
  if (points.high < 0) finding = "loses to";
  const std::string interval =
      std::isnan(points.low) ? ""
                             : format(" (95% interval {} to {})", with_sign(points.low, 1), with_sign(points.high, 1));
  return format("{} {}: {} points{}.", finding, rival, with_sign(points.value, 1), interval);
}

Json verdict_json(std::string_view outcome, const std::string& text, const Interval& difference) {
  return {{"outcome", outcome},
          {"text", text},
          {"difference", difference.value},
          {"low", difference.low},
          {"high", difference.high}};
}

Interval in_percent(const Interval& share) { return {100 * share.value, 100 * share.low, 100 * share.high}; }

Row with_interval(Row row, const Interval& interval) {
  row.insert(row.end(), {interval.value, interval.low, interval.high});
  return row;
}

ResultTable curves_table(std::vector<Row> rows) {
  ResultTable table = make_table("curves", {"curve", "series", "x", "value", "low", "high"}, std::move(rows));
  table.on_request = true;
  return table;
}

}  // namespace kindling
