#include "kindling/output.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>

#include "core/json_fields.hpp"
#include "core/text.hpp"
#include "kindling/error.hpp"
#include "tables/rows.hpp"

namespace kindling {
namespace {

void append(TextBuffer& text, std::string_view piece) { text.append(piece); }

/// The models compute in single precision, so further digits would be noise. Whole numbers stay exact.
void append_number(TextBuffer& text, double number) {
  if (number == std::floor(number) && std::abs(number) < 1e15) {
    fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), static_cast<std::int64_t>(number));
  } else if (std::abs(number) >= 1e15 || std::abs(number) < 1e-30) {
    fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), number);
  } else {
    fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), static_cast<float>(number));
  }
}

void append_cell(TextBuffer& text, const Cell& cell, void (*append_text)(TextBuffer&, std::string_view)) {
  if (const auto* flag = std::get_if<bool>(&cell)) append(text, *flag ? "true" : "false");
  if (const auto* integer = std::get_if<std::int64_t>(&cell))
    fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), *integer);
  if (const auto* number = std::get_if<double>(&cell)) append_number(text, *number);
  if (const auto* words = std::get_if<std::string>(&cell)) append_text(text, *words);
  if (const auto* shares = std::get_if<Shares>(&cell)) append_text(text, shares_text(*shares));
}

void append_csv_text(TextBuffer& text, std::string_view field) {
  const bool formula = is_formula(field);
  const bool quoted = formula || field.find_first_of(",;\t\"\r\n") != std::string_view::npos ||
                      field.starts_with(' ') || field.ends_with(' ');
  if (!quoted) {
    append(text, field);
    return;
  }
  append(text, formula ? "\"'" : "\"");
  for (const char letter : field) {
    if (letter == '"') text.push_back(letter);
    text.push_back(letter);
  }
  text.push_back('"');
}

void append_csv_row(TextBuffer& text, const Row& row, char separator) {
  for (const Cell& cell : row) {
    if (&cell != row.data()) text.push_back(separator);
    if (!is_empty(cell)) append_cell(text, cell, append_csv_text);
  }
  text.push_back('\n');
}

void append_json_text(TextBuffer& text, std::string_view words) {
  const auto plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
  if (std::ranges::all_of(words, plain)) {
    text.push_back('"');
    append(text, words);
    text.push_back('"');
  } else {
    append(text, dumped(words));
  }
}

void append_json_cell(TextBuffer& text, const Cell& cell) {
  if (is_empty(cell)) {
    append(text, "null");
  } else if (const auto* shares = std::get_if<Shares>(&cell)) {
    append(text, dumped(to_json_value(*shares)));
  } else {
    append_cell(text, cell, append_json_text);
  }
}

void write_records(const ResultTable& table, const Sink& sink) {
  std::vector<std::string> keys;
  keys.reserve(table.columns.size());
  for (const std::string& column : table.columns) keys.push_back((keys.empty() ? "" : ",") + dumped(column) + ":");
  sink(format(",\n{}:[", dumped(table.name)));
  write_rows(table, sink, [&](TextBuffer& text, std::int64_t index, const Row& row) {
    append(text, index == 0 ? "\n{" : ",\n{");
    for (std::size_t i = 0; i < keys.size(); ++i) {
      append(text, keys[i]);
      append_json_cell(text, row[i]);
    }
    text.push_back('}');
  });
  sink("]");
}

void append_flat_row(TextBuffer& text, std::int64_t index, const Row& row) {
  for (const Cell& cell : row) {
    if (index > 0 || &cell != row.data()) text.push_back(',');
    append_json_cell(text, cell);
  }
}

void write_flat_tables(const std::vector<ResultTable>& tables, const Sink& sink) {
  sink(R"(,"tables":[)");
  for (const ResultTable& table : tables) {
    if (&table != tables.data()) sink(",");
    sink(format(R"({{"name":{},"columns":{},"cells":[)", dumped(table.name), dumped(table.columns)));
    write_rows(table, sink, append_flat_row);
    sink("]}");
  }
  sink("]");
}

std::string collected(const std::function<void(const Sink&)>& write) {
  std::string text;
  write([&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace

void write_csv(const ResultTable& table, const Sink& sink, char separator) {
  TextBuffer header;
  append_csv_row(header, Row(table.columns.begin(), table.columns.end()), separator);
  sink({header.data(), header.size()});
  write_rows(table, sink,
             [&](TextBuffer& text, std::int64_t /*index*/, const Row& row) { append_csv_row(text, row, separator); });
}

void write_json(const Report& report, const Sink& sink, JsonTables tables) {
  sink(format(R"({{"summary":{},"notes":{})", dumped(report.summary), dumped(report.notes)));
  for (const auto& detail : report.details.items())
    sink(format(",\n{}:{}", dumped(detail.key()), dumped(detail.value())));
  if (tables == JsonTables::flat) {
    write_flat_tables(report.tables, sink);
  } else {
    for (const ResultTable& table : report.tables) write_records(table, sink);
  }
  sink("}\n");
}

std::string to_csv(const ResultTable& table) {
  return collected([&](const Sink& sink) { write_csv(table, sink); });
}

std::string to_json_text(const Report& report, JsonTables tables) {
  return collected([&](const Sink& sink) { write_json(report, sink, tables); });
}

const ResultTable& find_table(const Report& report, std::string_view name) {
  std::vector<std::string> names;
  for (const ResultTable& table : report.tables) {
    if (table.name == name || name.empty()) return table;
    names.push_back(table.name);
  }
  throw UsageError(format("This result has no table '{}'. It has: {}.", name, names.empty() ? "none" : listed(names)));
}

}  // namespace kindling
