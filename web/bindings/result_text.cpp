#include "web/bindings/result_text.hpp"

#include "core/text.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

/// V8's longest string has 537 million characters.
constexpr double most_csv_bytes = 500e6;
/// Parsed into records it takes several times as much, and a full JavaScript heap ends the whole process.
constexpr double most_json_bytes = 150e6;
/// Enough to tell the size of a row, and few enough to take no time.
constexpr std::int64_t sampled_rows = 1000;

void require_fit(const ResultTable& table, double most_bytes,
                 const std::function<std::string(const ResultTable&)>& text_of) {
  const std::int64_t stride = table.row_count / sampled_rows;
  if (stride < 2) return;
  const ResultTable sample{table.name, table.columns, table.row_count / stride,
                           [&](std::int64_t index) { return table.row(index * stride); }};
  const double bytes = static_cast<double>(text_of(sample).size()) * static_cast<double>(stride);
  if (bytes <= most_bytes) return;
  throw DataError(format(
      "This result has {}, about {:.0f} MB, and the limit here is {:.0f} MB. Ask for a part, such as one user at a "
      "time, or save the model and use the command line, which streams: kindling predict MODEL -o all.csv",
      counted(table.row_count, "row"), bytes / 1e6, most_bytes / 1e6));
}

}  // namespace

std::string csv_for_host(const ResultTable& table) {
  require_fit(table, most_csv_bytes, to_csv);
  return to_csv(table);
}

std::string json_for_host(const Report& report, JsonTables tables) {
  for (const ResultTable& table : report.tables) {
    require_fit(table, most_json_bytes,
                [&](const ResultTable& sample) { return to_json_text({.tables = {sample}}, tables); });
  }
  return to_json_text(report, tables);
}

}  // namespace kindling
