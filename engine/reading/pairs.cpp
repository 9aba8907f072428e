#include "reading/pairs.hpp"

#include "core/text.hpp"
#include "data/cells.hpp"
#include "reading/entries.hpp"
#include "reading/layout.hpp"
#include "reading/list_columns.hpp"
#include "reading/survey.hpp"

namespace kindling {
namespace {

Pairs as_pairs(Ratings ratings) {
  Pairs pairs{std::move(ratings.users), std::move(ratings.items), {}};
  pairs.entries.reserve(ratings.entries.size());
  for (const Rating& entry : ratings.entries) pairs.entries.push_back({entry.user, entry.item, entry.value});
  return pairs;
}

Ratings read_id_rows(Table& table, IdColumns ids, std::string_view noun, std::optional<std::size_t> counts = {}) {
  Ratings read;
  table.for_each([&](const TextRow& row) {
    const float count = counts ? table.value(row, *counts, "a count").value_or(1) : 1;
    if (count < 0) table.fail(row.line, *counts, format("The count {} is negative. Correct it.", shown(row[*counts])));
    const int user = table.add_id(read.users, row, ids.left, "user");
    // A new user who has no friends or tags yet may still be listed.
    if (row[ids.right].empty() && noun != "item") {
      ++table.reading().missing;
    } else if (const int other = table.add_id(read.items, row, ids.right, noun); count > 0) {
      add_entry(read.entries, {user, other, count}, table.input());
    }
  });
  if (table.reading().missing > 0)
    table.note(format("{} without a {}.", counted(table.reading().missing, "row"), noun));
  return read;
}

/// An adjacency matrix, or users by tags: too wide and too numeric to be a list with a few more columns.
bool is_grid_of_pairs(const Table& table) {
  if (table.options().layout) return table.options().layout == Layout::grid;
  if (table.width() < 3 || !table.names().empty()) return false;
  const Survey second = survey_column(table, table.below_first_row(), 1);
  const bool open_corner = table.first_row()[0].empty() && role_of(table.first_row()[1]).role == Role::unknown;
  const bool marks = second.words() == 0 && second.largest <= 1 && table.width() > 3;
  return (marks || (open_corner && !second.is_text())) && choose_layout(table, false) == Layout::grid;
}

Ratings read_positive_entries(const Input& input, Notes& notes) {
  Ratings read = read_entries(input, false, {}, notes).ratings;
  std::erase_if(read.entries, [](const Rating& entry) { return entry.value <= 0; });
  return read;
}

}  // namespace

Pairs read_queries(const Input& input, Notes& notes) {
  Table table(input, notes);
  return as_pairs(read_id_rows(table, find_id_columns(table, Role::item, "item"), "item"));
}

Pairs read_links(const Input& input, Notes& notes) {
  if (!is_matrix_market(input.bytes)) {
    Table table(input, notes);
    if (!is_grid_of_pairs(table)) {
      return as_pairs(read_id_rows(table, find_id_columns(table, Role::partner, "friend"), "friend"));
    }
  }
  Ratings links = read_positive_entries(input, notes);
  for (Rating& link : links.entries) link.value = 1;
  return as_pairs(std::move(links));
}

Pairs read_tags(const Input& input, Notes& notes) {
  Ratings tags;
  if (is_matrix_market(input.bytes)) return as_pairs(read_positive_entries(input, notes));
  Table table(input, notes);
  if (is_grid_of_pairs(table)) {
    tags = read_positive_entries(input, notes);
  } else {
    const IdColumns ids = find_id_columns(table, Role::tag, "tag");
    const auto counts = find_value_column(table, ids);
    if (counts) table.assign(*counts, "count", "number");
    table.expect_whole_numbers();
    tags = read_id_rows(table, ids, "tag", counts);
  }
  const std::int64_t repeats = table.reading().merged = merge_repeats(tags, true);
  if (repeats > 0) table.note(format("Added up {} of the same user and tag.", counted(repeats, "repeat")));
  return as_pairs(std::move(tags));
}

}  // namespace kindling
