#include "tasks/output.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"

namespace kindling {
namespace {

/// The models compute in single precision, so further digits would be noise. Whole numbers stay exact.
void append_number(std::string& text, double number) {
  if (number == std::floor(number) || std::abs(number) > 1e30 || std::abs(number) < 1e-30) {
    fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}"), number + 0.0);
  } else {
    fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}"), static_cast<float>(number));
  }
}

std::string rounded(double number, bool whole) {
  if (whole) return format("{:.0f}", number + 0.0);
  const bool extreme = number != 0 && (std::abs(number) < 1e-3 || std::abs(number) >= 1e9);
  return extreme ? format("{:.2e}", number) : format("{:.3f}", number + 0.0);
}

std::string shares_text(const Shares& shares) {
  std::string text;
  for (const auto& [name, value] : shares) text += format("{}{} {:+.3f}", text.empty() ? "" : "; ", name, value);
  return text;
}

/// Calls the one of `append_text` and `append_number` that fits.
template <class AppendText>
void append_cell(std::string& text, const Cell& cell, const AppendText& append_text) {
  if (const auto* flag = std::get_if<bool>(&cell)) text += *flag ? "true" : "false";
  if (const auto* integer = std::get_if<std::int64_t>(&cell)) text += std::to_string(*integer);
  if (const auto* number = std::get_if<double>(&cell)) append_number(text, *number);
  if (const auto* words = std::get_if<std::string>(&cell)) append_text(text, *words);
  if (const auto* shares = std::get_if<Shares>(&cell)) append_text(text, shares_text(*shares));
}

bool is_empty(const Cell& cell) {
  const auto* number = std::get_if<double>(&cell);
  return std::holds_alternative<std::monostate>(cell) || (number != nullptr && !std::isfinite(*number));
}

/// Formats blocks of rows on all cores and hands them over in order.
void write_rows(const ResultTable& table, const Sink& sink,
                const std::function<void(std::string&, std::int64_t, const Row&)>& append_row) {
  constexpr std::int64_t block_size = 2048;
  constexpr std::int64_t batch_size = 32 * block_size;
  for (std::int64_t start = 0; start < table.row_count; start += batch_size) {
    const std::int64_t end = std::min(start + batch_size, table.row_count);
    std::vector<std::string> blocks(static_cast<std::size_t>((end - start + block_size - 1) / block_size));
    parallel_for(std::ssize(blocks), [&](std::ptrdiff_t block) {
      const std::int64_t first = start + block * block_size;
      std::string text;
      for (auto row = first; row < std::min(first + block_size, end); ++row) append_row(text, row, table.row(row));
      blocks[static_cast<std::size_t>(block)] = std::move(text);
    });
    for (const std::string& block : blocks) sink(block);
  }
}

void append_csv_text(std::string& text, const std::string& field) {
  // Readers take one apostrophe off again, so text that has its own before a formula gets another.
  const std::size_t start = field.find_first_not_of('\'');
  const bool formula = start != std::string::npos && field.find_first_of("=+-@\t\r") == start &&
                       field.size() > start + 1 && !parse_number(field);
  const bool quoted = formula || field.find_first_of(",;\t\"\r\n") != std::string::npos || field.starts_with(' ') ||
                      field.ends_with(' ');
  if (!quoted) {
    text += field;
    return;
  }
  text += formula ? "\"'" : "\"";
  for (const char letter : field) text.append(letter == '"' ? 2 : 1, letter);
  text += '"';
}

void append_csv_row(std::string& text, std::int64_t /*index*/, const Row& row) {
  for (const Cell& cell : row) {
    if (&cell != row.data()) text += ',';
    if (!is_empty(cell)) append_cell(text, cell, append_csv_text);
  }
  text += '\n';
}

std::string dumped(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

void append_json_text(std::string& text, const std::string& words) {
  const auto plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
  if (std::ranges::all_of(words, plain)) {
    text.append(1, '"').append(words).append(1, '"');
  } else {
    text += dumped(words);
  }
}

void append_json_cell(std::string& text, const Cell& cell) {
  if (is_empty(cell)) {
    text += "null";
  } else if (const auto* shares = std::get_if<Shares>(&cell)) {
    Json parts = Json::array();
    for (const auto& [name, value] : *shares) parts.push_back({{"name", name}, {"value", value}});
    text += dumped(parts);
  } else {
    append_cell(text, cell, append_json_text);
  }
}

std::size_t display_width(std::string_view text) {
  const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

struct AlignedColumn {
  std::size_t width = 0;
  bool numeric = false;
  bool whole = true;

  std::string show(const Cell& cell) const {
    if (is_empty(cell)) return "";
    if (const auto* flag = std::get_if<bool>(&cell)) return *flag ? "yes" : "no";
    if (const auto* number = std::get_if<double>(&cell))
      return rounded(*number, whole && *number == std::floor(*number));
    std::string text;
    append_cell(text, cell, [](std::string& to, const std::string& words) { to += printable(words); });
    return text;
  }
};

/// From the first rows only, so that a huge table starts at once.
std::vector<AlignedColumn> measure_columns(const ResultTable& table, const Row& header) {
  std::vector<Row> sample{header};
  for (std::int64_t row = 0; row < std::min<std::int64_t>(table.row_count, 5000); ++row)
    sample.push_back(table.row(row));
  std::vector<AlignedColumn> columns(header.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (const Row& row : sample) {
      const auto* number = std::get_if<double>(&row[i]);
      if (number != nullptr || std::holds_alternative<std::int64_t>(row[i])) columns[i].numeric = true;
      if (number != nullptr && std::isfinite(*number) && *number != std::floor(*number)) columns[i].whole = false;
    }
    for (const Row& row : sample) columns[i].width = std::max(columns[i].width, display_width(columns[i].show(row[i])));
  }
  return columns;
}

std::string collected(const std::function<void(const Sink&)>& write) {
  std::string text;
  write([&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(safe, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }, ' ');
  return safe;
}

void write_csv(const ResultTable& table, const Sink& sink) {
  std::string header;
  append_csv_row(header, 0, Row(table.columns.begin(), table.columns.end()));
  sink(header);
  write_rows(table, sink, append_csv_row);
}

void write_aligned(const ResultTable& table, const Sink& sink) {
  const Row header(table.columns.begin(), table.columns.end());
  const auto columns = measure_columns(table, header);
  const auto append_row = [&](std::string& text, std::int64_t /*index*/, const Row& row) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::string shown = columns[i].show(row[i]);
      const std::string padding(columns[i].width - std::min(columns[i].width, display_width(shown)), ' ');
      text += (columns[i].numeric ? padding + shown : shown + padding) + "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  };
  std::string first_line;
  append_row(first_line, 0, header);
  sink(first_line);
  write_rows(table, sink, append_row);
}

void write_json(const Report& report, const Sink& sink) {
  sink(format(R"({{"summary":{},"notes":{})", dumped(report.summary), dumped(report.notes)));
  for (const auto& detail : report.details.items())
    sink(format(",\n{}:{}", dumped(detail.key()), dumped(detail.value())));
  for (const ResultTable& table : report.tables) {
    std::vector<std::string> keys;
    for (const std::string& column : table.columns) keys.push_back((keys.empty() ? "" : ",") + dumped(column) + ":");
    sink(format(",\n{}:[", dumped(table.name)));
    write_rows(table, sink, [&](std::string& text, std::int64_t index, const Row& row) {
      text += index == 0 ? "\n{" : ",\n{";
      for (std::size_t i = 0; i < keys.size(); ++i) append_json_cell(text += keys[i], row[i]);
      text += '}';
    });
    sink("]");
  }
  sink("}\n");
}

std::string to_csv(const ResultTable& table) {
  return collected([&](const Sink& sink) { write_csv(table, sink); });
}

std::string to_json_text(const Report& report) {
  return collected([&](const Sink& sink) { write_json(report, sink); });
}

const ResultTable& find_table(const Report& report, std::string_view name) {
  std::vector<std::string> names;
  for (const ResultTable& table : report.tables) {
    if (table.name == name) return table;
    names.push_back(table.name);
  }
  throw UsageError(format("This result has no table '{}'. It has: {}.", name, names.empty() ? "none" : listed(names)));
}

}  // namespace kindling
