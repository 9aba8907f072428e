#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "kindling/report.hpp"

namespace kindling {

/// Takes text piece by piece.
using Sink = std::function<void(std::string_view)>;

/// With a header. Text that a spreadsheet would run as a formula gets an apostrophe in front.
void write_csv(const ResultTable& table, const Sink& sink, char separator = ',');

/// Aligned columns for a terminal, with control characters replaced.
void write_aligned(const ResultTable& table, const Sink& sink);

enum class JsonTables : std::uint8_t {
  records,  ///< each under its name, as an array of objects
  flat,     ///< in `tables`, as `{name, columns, cells}` with the cells row after row: half as much to write and parse
};

/// One object: `summary`, `notes`, the members of `details`, and the tables. Shares become arrays of `{name, value}`.
void write_json(const Report& report, const Sink& sink, JsonTables tables = JsonTables::records);

std::string to_csv(const ResultTable& table);
std::string to_json_text(const Report& report, JsonTables tables = JsonTables::records);

/// The main table for an empty name. Throws a `UsageError` that lists the tables there are.
const ResultTable& find_table(const Report& report, std::string_view name);

/// `text` with a space for each character that would command a terminal, other than those in `kept`, and for each
/// byte that is not UTF-8.
std::string printable(std::string_view text, std::string_view kept = {});

}  // namespace kindling
