#include "reading/layout.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "reading/survey.hpp"

namespace kindling {
namespace {

bool names_rows(std::string_view corner) {
  const Role role = role_of(corner).role;
  return role == Role::user || role == Role::item || role == Role::id || role == Role::title || role == Role::label;
}

bool names_make_a_list(const std::vector<std::string>& names) {
  std::vector<NamedRole> roles(names.size());
  std::ranges::transform(names, roles.begin(), role_of);
  const auto count = [&](Role role, int strength = 1) {
    return std::ranges::count_if(roles,
                                 [&](NamedRole named) { return named.role == role && named.strength >= strength; });
  };
  // A grid's items may well be called "Book" and "Film", or "Alien rating" and "Brazil rating".
  if (count(Role::user) > 0 && count(Role::item, 3) > 0) return true;
  if (count(Role::rating, 3) > 0 && names.size() > 2) return true;
  const auto values = count(Role::rating) + count(Role::count);
  const auto ids = count(Role::user) + count(Role::item) + count(Role::title) + count(Role::id);
  if (values > 0 && ids >= 2 && names.size() <= 12) return true;
  return values == 1 && names.size() == 3 && is_value_role(roles[2].role);
}

/// A row a person and nothing but small numbers: a column called "Click" or "Game" is then an item.
bool is_grid_despite_names(const Table& table) {
  const Sample rows = table.below_first_row();
  const bool item_column_named = role_of(table.first_row()[1]).role != Role::unknown;
  if (rows.size() < 2 || item_column_named || !survey_column(table, rows, 0).is_unique()) return false;
  for (std::size_t column = 1; column < table.width(); ++column) {
    const Survey cells = survey_column(table, rows, column);
    if (role_of(table.first_row()[column]).strength > 2 || !cells.is_numeric() || cells.top > small_rating)
      return false;
  }
  return true;
}

/// The column that labels the rows of a table with a header: the first, unless another is plainly the user's.
/// A form's answers, for one, start with the time.
std::size_t find_label_column(const Table& table) {
  const SampleRow& header = table.first_row();
  const Role corner = role_of(header[0]).role;
  if (corner == Role::user || corner == Role::item || corner == Role::id || header.cells.size() < table.width())
    return 0;
  const Survey first = survey_column(table, table.below_first_row(), 0);
  if (corner != Role::time && first.is_text()) return 0;
  for (std::size_t column = 1; column < table.width(); ++column) {
    if (!names_rows(header[column]) && !has_word(header[column], "name email")) continue;
    const Survey cells = survey_column(table, table.below_first_row(), column);
    if (cells.blanks == 0 && (cells.is_text() || (cells.is_unique() && role_of(header[column]).strength > 2)))
      return column;
  }
  return 0;
}

/// A row a person, with ratings under two or more names, whatever else the table holds.
bool is_sheet_of_ratings(const Table& table) {
  const Survey labels = survey_column(table, table.below_first_row(), find_label_column(table));
  if (table.width() < 4 || labels.blanks > 0 || 10 * labels.distinct < 9 * labels.cells) return false;
  int rated = 0;
  for (std::size_t column = 1; column < table.width() && rated < 2; ++column) {
    const Survey cells = survey_column(table, table.below_first_row(), column);
    rated += cells.numbers > 0 && cells.top <= small_rating && role_of(table.first_row()[column]).role == Role::unknown;
  }
  return rated == 2;
}

/// The first columns of a table whose names do not settle its layout.
struct LeadingColumns {
  Sample rows;
  Survey first, second, third, fourth;
  bool named = false;   ///< words stand above the second column and those after it
  bool titled = false;  ///< the first row is no data

  explicit LeadingColumns(const Table& table) {
    const std::string_view corner = table.first_row()[0];
    named = survey_first_row(table, 1).is_text() && table.options().header != false;
    titled = table.options().header.value_or(named || corner.empty() || names_rows(corner));
    rows = titled && table.sample().size() > 1 ? table.below_first_row() : table.sample();
    first = survey_column(table, rows, 0);
    second = survey_column(table, rows, 1);
    third = survey_column(table, rows, 2);
    fourth = survey_column(table, rows, 3);
  }

  bool users_repeat() const { return 5 * first.distinct <= 4 * first.filled(); }

  /// Whether the second and third columns could be on one scale.
  bool alike() const {
    const double higher = std::max(second.top, third.top);
    return higher <= small_rating || higher <= 2 * std::min(second.top, third.top);
  }

  int repeated_pairs() const {
    IdMap pairs;
    for (const SampleRow& row : rows) pairs.add(format("{}\n{}", row[0], row[1]));
    return first.cells - pairs.size();
  }

  /// A grid's rows would hardly be sorted by their first rating.
  bool sorted_by_user() const {
    return first.is_numeric() && first.ascending && users_repeat() && first.distinct > 1 && first.cells >= 4 &&
           10 * repeated_pairs() <= first.cells;
  }

  /// Nor would they avoid starting with the same two ratings, which n rows do about n^2 / 2 / (ways to start) times.
  bool pairs_avoid_repeats() const {
    const double expected = first.cells * (first.cells - 1.0) / 2 / std::max(1, first.distinct * second.distinct);
    return users_repeat() && std::min<double>(expected, first.cells) > 3 + 8 * repeated_pairs();
  }
};

/// What the second column shows by itself: whether it holds items or ratings.
std::optional<Layout> layout_from_second_column(const LeadingColumns& columns) {
  const Survey& second = columns.second;
  if ((second.is_text() && (second.words() > 1 || second.cells == 1)) || second.codes) return Layout::list;
  if (second.flags > 0) return columns.third.numbers + columns.third.words() > 0 ? Layout::list : Layout::grid;
  if (second.fractions || second.blanks > (columns.alike() ? 0 : second.cells / 10)) return Layout::grid;
  return std::nullopt;
}

/// pandas and R put row numbers under a blank name, where a grid has its users. What follows them in a list is two
/// columns of ids, with hardly a blank.
bool may_be_numbered_list(const Table& table, const LeadingColumns& columns) {
  const auto could_be_ids = [](const Survey& cells) {
    return 4 * cells.blanks <= cells.cells && cells.flags == 0 && !cells.fractions;
  };
  const auto beyond_ratings = [](const Survey& cells) {
    return cells.is_text() || cells.codes || cells.top > small_rating;
  };
  return table.first_row()[0].empty() && columns.named && table.width() <= 6 && columns.first.is_numeric() &&
         columns.first.is_unique() && could_be_ids(columns.second) && could_be_ids(columns.third) &&
         (beyond_ratings(columns.second) || beyond_ratings(columns.third));
}

std::optional<Layout> layout_from_cells(const Table& table) {
  const LeadingColumns columns(table);
  if (may_be_numbered_list(table, columns)) {
    const auto percentages = [](const Survey& cells) {
      return cells.is_numeric() && !cells.codes && cells.largest <= 100;
    };
    const bool rated = columns.fourth.is_numeric() && columns.fourth.top <= small_rating &&
                       columns.second.top > small_rating && columns.third.top > small_rating;
    return percentages(columns.second) && percentages(columns.third) && !rated ? std::nullopt
                                                                               : std::optional(Layout::list);
  }
  if (columns.named && is_sheet_of_ratings(table)) return Layout::grid;
  if (const auto layout = layout_from_second_column(columns)) return layout;
  const auto& [rows, first, second, third, fourth, named, titled] = columns;
  const bool narrow = table.width() <= 6;
  const bool small_values = third.top <= small_rating;
  const bool first_is_ids =
      first.is_text() || first.codes || names_rows(table.first_row()[0]) || (first.top > small_rating && small_values);
  const bool ids_repeat = first_is_ids && columns.users_repeat();
  const bool second_is_ids = second.top > (titled ? 100 : small_rating) && small_values && !columns.alike();
  const bool more_than_values = !named && (fourth.top > 1e8 || fourth.is_text() || third.is_text());

  if (ids_repeat && (!columns.alike() || table.width() == 3 || first.cells > 10)) return Layout::list;
  if (narrow && (second_is_ids || more_than_values)) return Layout::list;
  if (first.blanks > 0 || first.fractions || table.first_row()[0].empty() || !narrow) return Layout::grid;
  if (table.separator() == Separator::colons && !titled && table.width() <= 4) return Layout::list;
  const bool orderly = !first.is_text() && (columns.sorted_by_user() || columns.pairs_avoid_repeats());
  if (table.width() > 3) {
    if (named || !(columns.sorted_by_user() || ids_repeat)) return Layout::grid;
    return first.cells >= 20 && columns.pairs_avoid_repeats() ? std::optional(Layout::list) : std::nullopt;
  }
  const bool items_possible = second.top > small_rating && small_values;
  if (titled && first.is_unique() && !items_possible) return Layout::grid;
  const bool large_ids = !named && first.cells >= 10 && std::min(first.top, second.top) > 100;
  const bool ids_outrun_values = columns.users_repeat() && first.cells >= 8 && third.largest <= 5 && second.largest > 6;
  if (orderly || large_ids || ids_outrun_values) return Layout::list;
  return std::nullopt;
}

/// Whether the cells along an edge of a grid are labels. Nothing for a count that could also be ratings.
std::optional<bool> are_labels(const Survey& edge, const Survey& interior) {
  if (edge.is_text() || edge.codes) return true;
  if (edge.cells == 0 || edge.fractions || edge.blanks > 0 || 10 * edge.distinct < 9 * edge.cells) return false;
  if (interior.numbers == 0) return interior.flags > 0;
  if (edge.counting && edge.cells >= 3 && edge.smallest <= 1) {
    const bool on_scale =
        edge.largest <= std::max(5.0, interior.largest) && (edge.smallest > 0 || interior.smallest == 0);
    return on_scale && edge.cells < 8 ? std::nullopt : std::optional(true);
  }
  if (interior.top <= small_rating) return edge.top > small_rating;
  return edge.top > 2 * interior.largest || (edge.ascending && edge.cells >= 6);
}

bool labels_or_ask(const Table& table, std::optional<bool> verdict, std::string_view edge, std::string_view name) {
  if (verdict) return *verdict;
  table.fail(
      format("The first {} counts upwards, so it could hold labels or ratings. Give {} if they are labels, "
             "or {} if they are ratings.",
             edge, table.input().option(name, "yes"), table.input().option(name, "no")));
}

bool first_row_is_labels(const Table& table, const Survey& interior) {
  const std::string_view corner = table.first_row()[0];
  const Survey top = survey_first_row(table, 1);
  const Survey side = survey_column(table, table.below_first_row(), 0);
  if (top.is_text()) return true;
  if (side.cells == 0) return false;
  const bool complete = top.is_unique() && top.cells + 1 >= static_cast<int>(table.width()) && !top.fractions;
  if (complete || top.words() > 0) {
    if (names_rows(corner) || (is_word(table, corner) && side.numbers > 0 && !side.is_text())) return true;
    const bool both_count = top.counting && side.counting && top.smallest == side.smallest;
    if (corner.empty() && (both_count || are_labels(side, interior) != false)) return true;
  }
  // A user whose ratings happen to run 1, 2, 3 must not become the header.
  if (is_word(table, corner)) return are_labels(top, interior) == true;
  if (corner.empty() || are_labels(top, interior) == true) return are_labels(top, interior) == true;
  return labels_or_ask(table, are_labels(survey_first_row(table, 0), interior), "row", "header");
}

}  // namespace

Layout choose_layout(const Table& table, bool needs_values) {
  const ReadOptions& options = table.options();
  const SampleRow& first_row = table.first_row();
  if (options.layout) return *options.layout;
  if (options.row_labels) return Layout::grid;
  if (names_make_a_list(table.names())) return Layout::list;
  if (options.header != false && names_make_a_list(first_row.cells) && !is_grid_despite_names(table))
    return Layout::list;
  if (table.width() <= 2) {
    const Survey second = survey_column(table, table.below_first_row(), 1);
    const bool one_item = needs_values && is_word(table, first_row[1]) && second.is_numeric() &&
                          role_of(first_row[1]).role == Role::unknown && second.top <= small_rating;
    const bool blank_ratings = needs_values && first_row.cells.size() > 2 && second.is_numeric() && second.blanks > 0;
    return first_row[0].empty() || one_item || blank_ratings ? Layout::grid : Layout::list;
  }
  if (const auto layout = layout_from_cells(table)) return *layout;
  table.fail(
      format("This could be a list (user, item, rating) or a grid (a row a user, a column an item). Give {} "
             "or {}, or add the header user,item,rating to a list.",
             table.input().option("layout", "list"), table.input().option("layout", "grid")));
}

GridLabels find_grid_labels(const Table& table) {
  const ReadOptions& options = table.options();
  // These cells are values however the grid is labelled.
  std::vector<std::string_view> cells;
  for (const SampleRow& row : table.below_first_row())
    cells.insert(cells.end(), row.cells.begin() + 1, row.cells.end());
  const Survey interior = survey(table, cells);

  const bool across = options.header ? *options.header : first_row_is_labels(table, interior);
  if (options.row_labels) return {across, *options.row_labels ? std::optional<std::size_t>(0) : std::nullopt};
  if (!table.names().empty() && names_rows(table.names()[0])) return {across, 0};
  if (across) {
    const SampleRow& header = table.first_row();
    const std::size_t column = find_label_column(table);
    if (column > 0 || header[0].empty() || names_rows(header[0]) || header.cells.size() < table.width())
      return {across, column};
  }
  const Survey side = survey_column(table, across ? table.below_first_row() : table.sample(), 0);
  if (labels_or_ask(table, are_labels(side, interior), "column", "row-labels")) return {across, 0};
  return {across};
}

}  // namespace kindling
