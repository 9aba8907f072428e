#include "data/entries.hpp"

#include <algorithm>
#include <numeric>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "data/layout.hpp"
#include "data/list_columns.hpp"
#include "data/read_limits.hpp"
#include "data/survey.hpp"

namespace kindling {
namespace {

/// Reads the value cells of one table. Yes and no count as 1 and 0 only where no cell is a number.
class ValueReader {
 public:
  ValueReader(const Table& table, const ValueBounds& bounds, std::size_t from, std::size_t to)
      : table_(table), bounds_(bounds) {
    for (const SampleRow& row : table.sample()) {
      for (std::size_t column = from; column < std::min(to, row.cells.size()) && yes_no_; ++column) {
        yes_no_ = !looks_like_number(row[column]);
      }
    }
  }

  std::optional<float> operator()(const TextRow& row, std::size_t column) const {
    if (yes_no_ && !table_.is_missing(row[column])) {
      if (const auto flag = parse_yes_no(row[column])) return *flag ? 1.0F : 0.0F;
    }
    const auto value = table_.value(row, column, "a rating");
    if (value) bounds_.check(table_.input(), *value, row[column], row.line, table_.margin() + column);
    return value;
  }

 private:
  const Table& table_;
  const ValueBounds& bounds_;
  bool yes_no_ = true;
};

Entries read_list(Table& table, bool needs_values, const ValueBounds& bounds) {
  const IdColumns ids = find_id_columns(table, Role::item, "item");
  const auto column = find_value_column(table, ids);
  if (!column && needs_values) {
    table.fail(
        format("There is no column of ratings: line {} has {}. A list needs user, item and rating; {} names "
               "its columns, and {} grid reads a row a user.",
               table.first_row().line, listed(table.first_row().cells, 6), table.input().option("columns"),
               table.input().option("layout")));
  }
  Entries read{.ratings = {}, .has_values = column.has_value()};
  if (column) {
    const Role role = role_of(table.name(*column)).role;
    if (role == Role::rating) read.named = ValueKind::ratings;
    if (role == Role::count) read.named = ValueKind::counts;
    table.assign(*column, role == Role::count ? "count" : "rating", "number");
  }
  Ratings& ratings = read.ratings;
  const ValueReader value_of(table, bounds, column.value_or(0), column.value_or(0) + 1);
  std::int64_t missing = 0;
  std::int64_t first_missing = 0;
  int user = -1;
  table.for_each([&](const TextRow& row) {
    // Lists are often sorted by user, which saves looking most of them up.
    if (user < 0 || ratings.users[user] != row[ids.left]) user = table.add_id(ratings.users, row, ids.left, "user");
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

/// A spreadsheet's last row or column often sums up the others.
bool is_summary_label(const Table& table, std::string_view label) {
  return !table.options().layout && label.size() < 12 &&
         is_among(name_key(label), "total totals grandtotal sum average avg mean");
}

/// For each column of a grid, its number in `ids`, or -1 where it holds no ratings.
std::vector<int> number_grid_columns(Table& table, std::size_t first, IdMap& ids, const std::string& noun) {
  std::vector<int> numbers(table.width(), -1);
  for (std::size_t column = first; column < table.width(); ++column) {
    const std::string name = table.names().empty() ? std::to_string(column - first + 1) : table.names()[column];
    if (name.empty() || name == "-") continue;
    const bool remarks = !table.options().layout && is_among(name_key(name), "timestamp notes comment comments") &&
                         !survey_column(table, table.sample(), column).is_numeric();
    if (remarks || (column + 1 == table.width() && is_summary_label(table, name))) {
      table.note(format("The column {} was left out, since it is no {}.", shown(name), noun));
      continue;
    }
    numbers[column] = ids.add(name);
    table.assign(column, noun, "number");
  }
  return numbers;
}

void note_grid_reading(const Table& table, GridLabels labels, bool transposed) {
  const Input& input = table.input();
  if (!input.options.layout && !input.options.transpose) {
    table.note(transposed ? format("Read as a grid with items down and users across, since the first column is {}. "
                                   "{} grid reads users down.",
                                   shown(table.name(0)), input.option("layout"))
                          : format("Read as a grid with users down and items across. {} turns it round.",
                                   input.option("transpose")));
  }
  const auto state = [&](bool labelled, std::string_view edge, std::string_view things, std::string_view option) {
    table.note(labelled ? format("The numbers in the first {} were taken as labels. If they are ratings, give {} no.",
                                 edge, input.option(option))
                        : format("The first {} was taken as ratings, and the {} are numbered from 1. If it holds "
                                 "labels, give {} yes.",
                                 edge, things, input.option(option)));
  };
  const bool corner_is_number = looks_like_number(table.first_row()[0]);
  if (!input.options.header && (!labels.across || corner_is_number)) state(labels.across, "row", "columns", "header");
  const bool numeric_side = survey_column(table, table.sample(), 0).is_numeric();
  const bool named_side = labels.across && role_of(table.name(0)).role != Role::unknown;
  if (!input.options.row_labels && (!labels.down || (numeric_side && !named_side))) {
    state(labels.down, "column", "rows", "row-labels");
  }
}

Entries read_grid(Table& table, const ValueBounds& bounds) {
  const GridLabels labels = find_grid_labels(table);
  table.settle_header(labels.across, true);
  const Role corner = role_of(table.name(0)).role;
  const bool items_down = corner == Role::item || (corner == Role::title && name_key(table.name(0)) != "name");
  const bool transposed = table.options().transpose || (labels.down && items_down && !table.options().layout);
  note_grid_reading(table, labels, transposed);

  Entries read;
  IdMap& down = transposed ? read.ratings.items : read.ratings.users;
  IdMap& across = transposed ? read.ratings.users : read.ratings.items;
  const std::string row_noun = transposed ? "item" : "user";
  const std::size_t first = labels.down ? 1 : 0;
  if (labels.down) table.assign(0, row_noun, "text");
  std::vector<int> numbers = number_grid_columns(table, first, across, transposed ? "user" : "item");
  const ValueReader value_of(table, bounds, first, table.width());

  table.for_each([&](const TextRow& row) {
    if (labels.down && down.size() > 0 && is_summary_label(table, row[0])) {
      table.note(format("The row {} was left out, since it is no {}.", shown(row[0]), row_noun));
      return;
    }
    if (table.separator() == Separator::spaces && row.cells.size() < table.width()) {
      table.fail(row.line, row.cells.size(),
                 "This row is short, and spaces cannot show which cell is blank. Write NA there.");
    }
    if (row.ordinal > read_limits.ids) refuse_size({table.input().name}, read_limits.ids, "rows in a grid");
    while (!labels.down && down.size() < row.ordinal) down.add(std::to_string(down.size() + 1));
    const int id = labels.down ? table.add_id(down, row, 0, row_noun) : down.size() - 1;
    for (std::size_t column = first; column < row.cells.size(); ++column) {
      if (row.cells[column].empty()) continue;
      while (table.names().empty() && numbers.size() <= column)
        numbers.push_back(across.add(std::to_string(across.size() + 1)));
      if (column >= numbers.size() || numbers[column] < 0) {
        if (column < table.names().size() && !table.names()[column].empty()) continue;
        table.fail(row.line, column,
                   format("{} is in a column without a name. Name it in the header.", shown(row[column])));
      }
      if (const auto value = value_of(row, column)) {
        add_entry(read.ratings.entries,
                  transposed ? Rating{numbers[column], id, *value} : Rating{id, numbers[column], *value},
                  table.input());
      }
    }
  });
  Reading& reading = table.reading();
  reading.layout = "grid";
  reading.row_labels = labels.down;
  reading.transposed = transposed;
  reading.missing =
      std::max<std::int64_t>(0, std::int64_t{down.size()} * across.size() - std::ssize(read.ratings.entries));
  read.full_grid = reading.missing == 0;
  return read;
}

}  // namespace

void ValueBounds::refuse(const Input& input, float value, std::string_view cell, std::int64_t line,
                         std::size_t column) const {
  if (value == 0 && input.options.zeros != Zeros::ratings) return;
  throw DataError({input.name, line, static_cast<std::int64_t>(column) + 1},
                  format("Found {}, but the ratings run from {} to {}. Correct it, or give {} {} if it stands for a "
                         "missing value. {}",
                         shown(cell), low, high, input.option("missing"), cell, way_out));
}

void add_entry(std::vector<Rating>& entries, Rating entry, const Input& input) {
  if (entries.size() == entries.capacity()) {
    if (std::ssize(entries) >= read_limits.rows) refuse_size({input.name}, read_limits.rows, "values");
    const auto room = std::min<std::int64_t>(2 * std::ssize(entries) + 1024, read_limits.rows);
    require_memory(static_cast<double>(input.bytes.size()) + 1.5 * sizeof(Rating) * static_cast<double>(room),
                   "Reading " + input.name, "Use a part of the data.");
    entries.reserve(static_cast<std::size_t>(room));
  }
  entries.push_back(entry);
}

Entries read_entries(const Input& input, bool needs_values, const ValueBounds& bounds, Notes& notes) {
  if (is_matrix_market(input.bytes)) return read_matrix_market(input, bounds, notes);
  Table table(input, notes);
  return choose_layout(table, needs_values) == Layout::list ? read_list(table, needs_values, bounds)
                                                            : read_grid(table, bounds);
}

std::int64_t merge_repeats(Ratings& ratings, bool add_up) {
  std::vector<Rating>& entries = ratings.entries;
  // A counting sort by user, after which one slot an item is enough to spot a repeat.
  std::vector<int> starts(static_cast<std::size_t>(ratings.users.size()) + 1);
  for (const Rating& entry : entries) ++starts[entry.user + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  struct Seen {
    int key = -1;
    int index = 0;
  };
  std::vector<Seen> by_user(entries.size());
  for (int i = 0; i < std::ssize(entries); ++i) by_user[starts[entries[i].user]++] = {entries[i].item, i};

  std::vector<Seen> last(static_cast<std::size_t>(ratings.items.size()));
  int user = 0;
  for (int at = 0; at < std::ssize(by_user); ++at) {
    while (at >= starts[user]) ++user;
    const auto [item, index] = by_user[at];
    if (last[item].key == user) {
      Rating& earlier = entries[last[item].index];
      if (add_up) entries[index].value += earlier.value;
      earlier.user = -1;
    }
    last[item] = {user, index};
  }
  return static_cast<std::int64_t>(std::erase_if(entries, [](const Rating& entry) { return entry.user < 0; }));
}

}  // namespace kindling
