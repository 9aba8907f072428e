#include <algorithm>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "reading/entries.hpp"
#include "reading/layout.hpp"
#include "reading/read_limits.hpp"
#include "reading/survey.hpp"
#include "reading/value_reader.hpp"

namespace kindling {
namespace {

/// Whether a named column holds something other than ratings, such as a total, an age or a remark.
bool is_side_column(const Table& table, std::size_t column) {
  if (table.options().row_labels || table.names().empty()) return false;
  const std::string& name = table.names()[column];
  if (column + 1 == table.width() && is_summary_name(name)) return true;
  const Survey cells = survey_column(table, table.sample(), column);
  const bool personal = is_attribute_name(name) || role_of(name).role != Role::unknown;
  if (cells.numbers + cells.flags == 0 && cells.words() > 0)
    return cells.words() > 1 || personal || has_word(name, "note notes remark remarks comment comments");
  if (!personal) return false;
  return name_key(name) == "id" || (cells.smallest > small_rating && (is_attribute_name(name) || cells.smallest > 100));
}

/// The columns that hold ratings.
std::vector<std::size_t> find_rating_columns(const Table& table, GridLabels labels) {
  std::vector<std::size_t> columns;
  std::vector<std::string> left_out;
  for (std::size_t column = 0; column < table.width(); ++column) {
    if (column == labels.down ||
        (!table.names().empty() && (table.names()[column].empty() || table.name(column) == "-")))
      continue;
    if (is_side_column(table, column)) {
      left_out.push_back(shown(table.name(column)));
    } else {
      columns.push_back(column);
    }
  }
  if (!left_out.empty()) {
    table.note(format("Left out {} without ratings: {}. {} keeps every column.",
                      counted(std::ssize(left_out), "column"), listed(left_out, 10),
                      table.input().option("row-labels", "yes")));
  }
  return columns;
}

void note_grid_reading(const Table& table, GridLabels labels, bool transposed) {
  const Input& input = table.input();
  if (!input.options.layout && !input.options.transpose) {
    table.note(transposed ? format("Read as a grid with items down and users across, since the rows are headed {}. "
                                   "{} reads users down.",
                                   shown(table.name(*labels.down)), input.option("layout", "grid"))
                          : format("Read as a grid with users down and items across. {} turns it round.",
                                   input.option("transpose")));
  }
  const auto state = [&](bool labelled, std::string_view edge, std::string_view option) {
    table.note(labelled ? format("The numbers in the first {} were taken as labels. If they are ratings, give {}.",
                                 edge, input.option(option, "no"))
                        : format("The first {} was taken as ratings, and the {} are numbered from 1. If it holds "
                                 "labels, give {}.",
                                 edge, edge == "row" ? "columns" : "rows", input.option(option, "yes")));
  };
  const bool named_corner = labels.across && role_of(table.name(labels.down.value_or(0))).role != Role::unknown;
  const bool numeric_top = survey_first_row(table, 1).is_numeric() && !named_corner;
  const bool numeric_side = labels.down == 0U && survey_column(table, table.sample(), 0).is_numeric() && !named_corner;
  if (!input.options.header && (!labels.across || numeric_top)) state(labels.across, "row", "header");
  if (!input.options.row_labels && (!labels.down || numeric_side))
    state(labels.down.has_value(), "column", "row-labels");
}

/// Reads a grid as it lies: rows on the side of the users, and columns on that of the items.
class GridReader {
 public:
  GridReader(Table& table, GridLabels labels, const ValueBounds& bounds, bool transposed)
      : table_(table),
        labels_(labels),
        row_noun_(transposed ? "item" : "user"),
        columns_(find_rating_columns(table, labels)),
        value_of_(table, bounds, columns_, "a rating"),
        numbers_(table.width(), -1) {
    if (labels.down) table.assign(*labels.down, row_noun_, "text");
    for (const std::size_t column : columns_) {
      numbers_[column] = table.names().empty() ? add_numbered(read_.items) : read_.items.add(table.names()[column]);
      table.assign(column, transposed ? "user" : "item", "number");
    }
  }

  Ratings read() && {
    table_.for_each([&](const TextRow& row) {
      if (labels_.down && read_.users.size() > 0 && table_.skips_as_summary(row, *labels_.down)) return;
      if (table_.separator() == Separator::spaces && row.cells.size() < table_.width()) {
        table_.fail(row.line, row.cells.size(),
                    "This row is short, and spaces cannot show which cell is blank. Write NA there.");
      }
      const int user = number_row(row);
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (row.cells[column].empty() || column == labels_.down) continue;
        const int item =
            column < numbers_.size() && numbers_[column] >= 0 ? numbers_[column] : number_late(row, column);
        if (item < 0) continue;
        if (const auto value = value_of_(row, column)) add_entry(read_.entries, {user, item, *value}, table_.input());
      }
    });
    return std::move(read_);
  }

 private:
  static int add_numbered(IdMap& ids) { return ids.add(std::to_string(ids.size() + 1)); }

  /// Without labels, a row of empty cells is a user too, so that the numbers are those of the sheet.
  int number_row(const TextRow& row) {
    if (labels_.down) return table_.add_id(read_.users, row, *labels_.down, row_noun_);
    if (row.ordinal > read_limits.ids) refuse_size({table_.input().name}, read_limits.ids, "rows in a grid");
    while (read_.users.size() < row.ordinal) add_numbered(read_.users);
    return read_.users.size() - 1;
  }

  /// For a column that was empty at the top of the file, or -1 for one that is left out.
  int number_late(const TextRow& row, std::size_t column) {
    while (table_.names().empty() && numbers_.size() <= column) numbers_.push_back(add_numbered(read_.items));
    if (table_.names().empty()) return numbers_[column];
    if (column < table_.width() && !table_.names()[column].empty()) return -1;
    if (column == 0 && labels_.down) return -1;  // the row numbers that pandas writes
    table_.fail(row.line, column,
                format("{} is in a column without a name. Name it in the header.", shown(row[column])));
  }

  Table& table_;
  GridLabels labels_;
  std::string row_noun_;
  std::vector<std::size_t> columns_;
  ValueReader value_of_;
  std::vector<int> numbers_;  ///< of each column's item, or -1
  Ratings read_;
};

}  // namespace

Entries read_grid(Table& table, const ValueBounds& bounds) {
  const GridLabels labels = find_grid_labels(table);
  table.settle_header(labels.across, true);
  const std::string heading = table.name(labels.down.value_or(0));
  const Role role = role_of(heading).role;
  const bool items_down = labels.down && (role == Role::item || (role == Role::title && name_key(heading) != "name"));
  const bool transposed = table.options().transpose || (items_down && !table.options().layout);
  note_grid_reading(table, labels, transposed);

  Ratings ratings = GridReader(table, labels, bounds, transposed).read();
  if (transposed) {
    std::swap(ratings.users, ratings.items);
    for (Rating& entry : ratings.entries) std::swap(entry.user, entry.item);
  }
  Reading& reading = table.reading();
  reading.layout = "grid";
  reading.row_labels = labels.down.has_value();
  reading.transposed = transposed;
  const std::int64_t cells = std::int64_t{ratings.users.size()} * ratings.items.size();
  reading.missing = std::max<std::int64_t>(0, cells - std::ssize(ratings.entries));
  return {.ratings = std::move(ratings), .full_grid = reading.missing == 0};
}

}  // namespace kindling
