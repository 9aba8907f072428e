#include "data/layout.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "data/survey.hpp"

namespace kindling {
namespace {

/// No common rating scale goes higher, except percentages.
constexpr double small_rating = 10;

bool names_rows(std::string_view corner) {
  const Role role = role_of(corner).role;
  return role == Role::user || role == Role::item || role == Role::id || role == Role::title || role == Role::label;
}

/// The cells that are values however a grid is labelled.
Survey survey_interior(const Table& table) {
  std::vector<std::string_view> cells;
  for (const SampleRow& row : table.below_first_row()) {
    if (!row.cells.empty()) cells.insert(cells.end(), row.cells.begin() + 1, row.cells.end());
  }
  return survey(table, cells);
}

/// Whether numbers along an edge of a grid are labels, and not more of its values.
bool are_labels(const Survey& edge, const Survey& interior) {
  if (edge.is_text() || edge.codes) return true;
  if (edge.cells == 0 || edge.fractions || edge.blanks > 0 || 10 * edge.distinct < 9 * edge.cells) return false;
  if (edge.counting && edge.cells >= 3) return true;
  if (interior.numbers == 0) return interior.flags > 0;
  if (interior.top <= small_rating) return edge.top > std::max(small_rating, interior.top);
  return edge.top > 2 * interior.largest || (edge.ascending && edge.cells >= 6);
}

bool names_make_a_list(const Table& table, const std::vector<std::string>& names) {
  const auto count = [&](Role role, int strength = 1) {
    return std::ranges::count_if(names, [&](const std::string& name) {
      const NamedRole named = role_of(name);
      return named.role == role && named.strength >= strength;
    });
  };
  const auto ids = count(Role::user) + count(Role::item) + count(Role::title) + count(Role::id);
  // A grid's items may well be called "Book" and "Film", or "Alien rating" and "Brazil rating".
  if (count(Role::user) > 0 && count(Role::item, 3) > 0) return true;
  if (count(Role::rating, 3) > 0 && table.width() > 2) return true;
  const auto values = count(Role::rating) + count(Role::count);
  return values > 0 &&
         (ids >= 2 || (values == 1 && table.width() == 3 && count(Role::rating, 2) + count(Role::count, 2) > 0));
}

bool pairs_are_distinct(Sample rows) {
  IdMap pairs;
  for (const SampleRow& row : rows) pairs.add(format("{}\n{}", row[0], row[1]));
  return pairs.size() == std::ssize(rows);
}

/// For a table of three or more columns whose names do not settle it.
std::optional<Layout> layout_from_cells(const Table& table) {
  const SampleRow& first_row = table.first_row();
  const bool named = survey_first_row(table, 1).is_text() && table.options().header != false;
  const bool titled = named || first_row[0].empty() || names_rows(first_row[0]) || table.options().header == true;
  const Sample rows = titled && table.sample().size() > 1 ? table.below_first_row() : table.sample();
  const Survey first = survey_column(table, rows, 0);
  const Survey second = survey_column(table, rows, 1);
  const Survey third = survey_column(table, rows, 2);
  const Survey fourth = survey_column(table, rows, 3);
  const bool narrow = table.width() <= 6;

  if ((second.is_text() && (second.words() > 1 || second.cells == 1)) || second.codes) return Layout::list;
  const double lower = std::min(second.top, third.top);
  const double higher = std::max(second.top, third.top);
  const bool alike = higher <= small_rating || higher <= 2 * lower;
  if (second.flags > 0 || second.fractions || second.blanks > (alike ? 0 : second.cells / 10)) return Layout::grid;

  const bool first_is_ids = first.is_text() || first.codes || names_rows(first_row[0]) ||
                            (first.top > small_rating && third.top <= small_rating);
  const bool users_repeat = 5 * first.distinct <= 4 * first.filled();
  if (first_is_ids && users_repeat && (!alike || table.width() == 3 || first.cells > 10)) return Layout::list;
  if (narrow && (fourth.top > 1e8 || fourth.is_text() || third.is_text()) && !named) return Layout::list;
  const bool second_is_ids = second.top > (titled ? 100 : small_rating) && third.top <= small_rating && !alike;
  if (narrow && second_is_ids) return Layout::list;
  if (table.width() > 3) {
    const bool sorted_ids = first.ascending && users_repeat && first.distinct > 2 && first.cells >= 8;
    return sorted_ids && narrow && pairs_are_distinct(rows) ? std::nullopt : std::optional(Layout::grid);
  }
  if (first.blanks > 0 || first.fractions || (titled && first.is_unique())) return Layout::grid;
  if (first_row[0].empty()) return Layout::grid;
  // Rows of a grid would hardly be sorted by their first rating, nor never repeat their first two.
  const bool orderly = first.ascending && users_repeat && first.distinct > 1 && first.cells >= 4;
  if (!first.is_text() && pairs_are_distinct(rows) && (orderly || (users_repeat && first.cells >= 30))) {
    return Layout::list;
  }
  if (users_repeat && higher > 100 && !named) return Layout::list;
  return std::nullopt;
}

}  // namespace

Layout choose_layout(const Table& table, bool needs_values) {
  const ReadOptions& options = table.options();
  if (options.layout) return *options.layout;
  if (options.row_labels) return Layout::grid;
  if (names_make_a_list(table, table.names())) return Layout::list;
  if (options.header != false && names_make_a_list(table, table.first_row().cells)) return Layout::list;
  if (table.width() <= 2 && table.first_row().cells.size() <= 2) {
    const Survey second = survey_column(table, table.below_first_row(), 1);
    const bool one_item = table.first_row()[0].empty() ||
                          (needs_values && is_word(table, table.first_row()[1]) && second.is_numeric() &&
                           role_of(table.first_row()[1]).role == Role::unknown && second.top <= small_rating);
    return one_item ? Layout::grid : Layout::list;
  }
  if (const auto layout = layout_from_cells(table)) return *layout;
  const std::string option = table.input().option("layout");
  table.fail(
      format("This could be a list (user, item, rating) or a grid (a row a user, a column an item). Give {} "
             "list or {} grid, or add the header user,item,rating to a list.",
             option, option));
}

GridLabels find_grid_labels(const Table& table) {
  const std::string_view corner = table.first_row()[0];
  const Survey interior = survey_interior(table);
  const Survey top = survey_first_row(table, 1);
  const Survey side = survey_column(table, table.below_first_row(), 0);
  const bool could_label = top.is_unique() && top.cells + 1 >= static_cast<int>(table.width()) && !top.fractions;
  const bool side_labels = are_labels(side, interior);
  const bool both_count = top.counting && side.counting;
  const bool corner_names = names_rows(corner) || (is_word(table, corner) && side.numbers > 0 && !side.is_text());
  // A user whose ratings happen to run 1, 2, 3 must not become the header.
  const bool just_a_row = is_word(table, corner) && side.is_text() && top.largest <= std::max(5.0, interior.largest);

  GridLabels labels;
  labels.across = table.options().header.value_or(
      top.is_text() || (corner_names && (could_label || top.words() > 0)) ||
      (corner.empty() && (could_label || top.words() > 0) && (side_labels || both_count)) ||
      (are_labels(top, interior) && !just_a_row && side.cells > 0));
  if (labels.across) {
    const bool header_is_short = table.first_row().cells.size() < table.width();
    labels.down = side_labels || corner.empty() || names_rows(corner) || header_is_short;
  } else {
    labels.down = are_labels(survey_column(table, table.sample(), 0), interior);
  }
  if (!table.names().empty() && names_rows(table.names()[0])) labels.down = true;
  labels.down = table.options().row_labels.value_or(labels.down);
  return labels;
}

}  // namespace kindling
