#include "reading/entries.hpp"

#include <algorithm>
#include <numeric>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "reading/layout.hpp"
#include "reading/list_columns.hpp"
#include "reading/read_limits.hpp"
#include "reading/value_reader.hpp"

namespace kindling {
namespace {

/// Without a column of values every row counts as a like, which a column of opinions would contradict.
void refuse_opinions(const Table& table, IdColumns ids) {
  for (const SampleRow& row : table.sample()) {
    for (std::size_t column = 0; column < table.width(); ++column) {
      if (column == ids.left || column == ids.right || role_of(table.name(column)).role != Role::unknown) continue;
      if (!is_among(folded(row[column]),
                    "awful bad dislike disliked downvote hate hated negative poor terrible thumbs_down"))
        continue;
      table.fail(
          row.line, column,
          format("Found {}, so not every row seems to be a like. Write this column as numbers or as yes and no, or "
                 "leave it out with {} to count every row.",
                 shown(row[column]), table.input().option("columns")));
    }
  }
}

/// Whoever left out the rating by mistake should hear of it, since every row then counts as a like.
void note_unused_columns(Table& table) {
  std::vector<std::string> unused;
  for (const Reading::Column& column : table.reading().columns) {
    const bool expected = role_of(column.name).role != Role::unknown;
    if (column.role == "unused" && !expected) unused.push_back(shown(column.name));
  }
  if (unused.empty()) return;
  table.note(format("No column holds ratings or counts, so every row is a like. Not used: {}.", listed(unused, 10)));
}

void make_room(std::vector<Rating>& entries, std::int64_t wanted, const Input& input) {
  const std::int64_t room = std::min<std::int64_t>(wanted, read_limits.rows);
  require_memory(static_cast<double>(input.bytes.size()) + 1.5 * sizeof(Rating) * static_cast<double>(room),
                 "Reading " + input.name, "Use a part of the data.");
  entries.reserve(static_cast<std::size_t>(room));
}

Entries read_list(Table& table, bool needs_values, const ValueBounds& bounds) {
  const IdColumns ids = find_id_columns(table, Role::item, "item");
  const auto column = find_value_column(table, ids);
  if (!column && needs_values) {
    table.fail(
        format("There is no column of ratings: line {} has {}. A list needs user, item and rating; {} names "
               "its columns, and {} reads a row a user.",
               table.first_row().line, listed(table.first_row().cells, 6), table.input().option("columns"),
               table.input().option("layout", "grid")));
  }
  Entries read{.ratings = {}, .has_values = column.has_value()};
  if (column) {
    const Role role = role_of(table.name(*column)).role;
    if (role == Role::rating) read.named = ValueKind::ratings;
    if (role == Role::count) read.named = ValueKind::counts;
    table.assign(*column, role == Role::count ? "count" : "rating", "number");
  } else {
    refuse_opinions(table, ids);
    note_unused_columns(table);
  }
  if (read.named == ValueKind::counts) table.expect_whole_numbers();
  Ratings& ratings = read.ratings;
  const ValueReader value_of(table, bounds, {column.value_or(0)},
                             read.named == ValueKind::counts ? "a count" : "a rating");
  // Growing by steps would touch twice the memory. A row takes at least four bytes, however many lines are empty.
  const std::string_view bytes = table.input().bytes;
  make_room(ratings.entries, std::min<std::int64_t>(std::ranges::count(bytes, '\n') + 1, std::ssize(bytes) / 4),
            table.input());
  std::int64_t missing = 0;
  std::int64_t first_missing = 0;

  table.for_each([&](const TextRow& row) {
    const int user = table.add_id(ratings.users, row, ids.left, "user");
    const int item = table.add_id(ratings.items, row, ids.right, "item");
    if (const auto value = column ? value_of(row, *column) : 1.0F) {
      add_entry(ratings.entries, {user, item, *value}, table.input());
    } else if (missing++ == 0) {
      first_missing = row.line;
    }
  });
  table.reading().missing = missing;
  if (missing > 0) {
    table.note(format("Skipped {} without a value, the first on line {}.", counted(missing, "row"), first_missing));
  }
  return read;
}

}  // namespace

void ValueBounds::refuse(const Input& input, float value, std::string_view cell, std::int64_t line,
                         std::size_t column) const {
  if (value == 0 && input.options.zeros != Zeros::ratings) return;
  throw DataError({input.name, line, static_cast<std::int64_t>(column) + 1},
                  format("Found {}, but the ratings run from {} to {}. Correct it, or give {} if it stands for a "
                         "missing value. {}",
                         shown(cell), low, high, input.option("missing", cell), way_out));
}

void add_entry(std::vector<Rating>& entries, Rating entry, const Input& input) {
  if (entries.size() == entries.capacity()) {
    if (std::ssize(entries) >= read_limits.rows) refuse_size({input.name}, read_limits.rows, "values");
    make_room(entries, 2 * std::ssize(entries) + 1024, input);
  }
  entries.push_back(entry);
}

Entries read_entries(const Input& input, bool needs_values, const ValueBounds& bounds, Notes& notes) {
  if (is_matrix_market(input.bytes)) return read_matrix_market(input, bounds, notes);
  Table table(input, notes);
  return choose_layout(table, needs_values) == Layout::list ? read_list(table, needs_values, bounds)
                                                            : read_grid(table, bounds);
}

}  // namespace kindling
