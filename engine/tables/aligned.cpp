// Tables for people to read in a terminal.

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/text.hpp"
#include "tables/rows.hpp"

namespace kindling {
namespace {

/// Widths come from the first rows only, so that a huge table starts at once.
constexpr std::int64_t measured_rows = 5000;
constexpr std::size_t widest_line = 110;
constexpr std::string_view column_gap = "  ";

std::size_t display_width(std::string_view text) {
  const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::optional<double> number_in(const Cell& cell) {
  if (is_empty(cell) || !std::holds_alternative<double>(cell)) return std::nullopt;
  return std::get<double>(cell);
}

/// One column as it is shown. A measure M that is followed by M_low and M_high shows as "M ±margin".
struct AlignedColumn {
  std::size_t place = 0;
  bool has_interval = false;
  bool numeric = false;
  int decimals = 0;
  std::size_t width = 0;
  std::size_t margin_width = 0;

  std::string number_text(double number) const {
    const bool tiny = !has_interval && number != 0 && std::abs(number) < 1e-3;
    if (tiny || (decimals > 0 && std::abs(number) >= 1e9)) return format("{:.2e}", number);
    return format("{:.{}f}", number + 0.0, decimals);
  }

  std::string margin_text(const Row& row) const {
    if (!has_interval) return "";
    const auto value = number_in(row[place]);
    const auto low = number_in(row[place + 1]);
    const auto high = number_in(row[place + 2]);
    return value && low && high ? " ±" + number_text(std::max(*value - *low, *high - *value)) : "";
  }

  std::string value_text(const Row& row) const {
    const Cell& cell = row[place];
    if (const auto number = number_in(cell)) return number_text(*number);
    if (const auto* flag = std::get_if<bool>(&cell)) return *flag ? "yes" : "no";
    if (const auto* integer = std::get_if<std::int64_t>(&cell)) return std::to_string(*integer);
    if (const auto* words = std::get_if<std::string>(&cell)) return printable(*words);
    if (const auto* shares = std::get_if<Shares>(&cell)) return printable(shares_text(*shares));
    return "";
  }

  std::string text(const Row& row) const {
    const std::string margin = margin_text(row);
    const bool heading = std::holds_alternative<std::string>(row[place]);
    return heading ? value_text(row) : value_text(row) + padded(margin, margin_width, false);
  }

  static std::string padded(const std::string& text, std::size_t width, bool to_the_right) {
    const std::string padding(width - std::min(width, display_width(text)), ' ');
    return to_the_right ? padding + text : text + padding;
  }

  void fit_to(const std::vector<Row>& rows) {
    double largest = 0;
    for (const Row& row : rows) {
      const auto number = number_in(row[place]);
      numeric = numeric || number || std::holds_alternative<std::int64_t>(row[place]);
      if (number && (has_interval || *number != std::floor(*number))) decimals = 3;
      largest = std::max(largest, std::abs(number.value_or(0)));
    }
    if (has_interval) decimals = largest < 2 ? 4 : 2;
    for (const Row& row : rows) margin_width = std::max(margin_width, display_width(margin_text(row)));
    for (const Row& row : rows) {
      // A cell that no line could hold runs over, and does not pad every other row to its length.
      if (const std::size_t cell = display_width(text(row)); cell <= widest_line) width = std::max(width, cell);
    }
  }
};

std::vector<AlignedColumn> measure_columns(const ResultTable& table, const Row& header) {
  std::vector<Row> sample{header};
  for (std::int64_t row = 0; row < std::min(table.row_count, measured_rows); ++row) sample.push_back(table.row(row));
  const std::vector<std::string>& names = table.columns;
  std::vector<AlignedColumn> columns;
  for (std::size_t place = 0; place < names.size(); place += columns.back().has_interval ? 3 : 1) {
    const bool has_interval = place + 2 < names.size() && names[place + 1] == names[place] + "_low" &&
                              names[place + 2] == names[place] + "_high";
    columns.push_back({place, has_interval});
    columns.back().fit_to(sample);
  }
  return columns;
}

/// A comparison with many measures goes on in further bands, each of which repeats the first column.
std::vector<std::vector<AlignedColumn>> into_bands(const std::vector<AlignedColumn>& columns) {
  std::vector<std::vector<AlignedColumn>> bands(1);
  std::size_t width = 0;
  for (const AlignedColumn& column : columns) {
    if (column.has_interval && width + column.width > widest_line) {
      bands.push_back({columns.front()});
      width = columns.front().width + column_gap.size();
    }
    bands.back().push_back(column);
    width += column.width + column_gap.size();
  }
  return bands;
}

}  // namespace

void write_aligned(const ResultTable& table, const Sink& sink) {
  const Row header(table.columns.begin(), table.columns.end());
  std::string before;
  for (const std::vector<AlignedColumn>& band : into_bands(measure_columns(table, header))) {
    const auto line = [&](const Row& row) {
      std::string text;
      for (const AlignedColumn& column : band) {
        text.append(AlignedColumn::padded(column.text(row), column.width, column.numeric)).append(column_gap);
      }
      return text.erase(text.find_last_not_of(' ') + 1) + '\n';
    };
    sink(std::exchange(before, "\n") + line(header));
    write_rows(table, sink, [&](TextBuffer& text, std::int64_t /*index*/, const Row& row) { text.append(line(row)); });
  }
}

}  // namespace kindling
