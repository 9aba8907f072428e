#include "reading/list_columns.hpp"

#include <algorithm>
#include <vector>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "reading/survey.hpp"

namespace kindling {
namespace {

bool could_hold_ids(const std::string& name) {
  const Role role = role_of(name).role;
  return !is_value_role(role) && role != Role::time && role != Role::unused;
}

/// Those that pandas and R write have no name, and have gaps or are out of order once rows were picked or sorted.
bool starts_with_row_numbers(const Table& table) {
  const std::vector<std::string>& names = table.names();
  const Survey cells = survey_column(table, table.sample(), 0);
  if (!names[0].empty()) return role_of(names[0]).role == Role::id && cells.counting && table.width() > 3;
  if (cells.counting) return table.width() > 2;
  return cells.is_numeric() && cells.is_unique() && std::count_if(names.begin() + 1, names.end(), could_hold_ids) >= 2;
}

/// The first column that could hold ids, other than `taken`.
std::optional<std::size_t> first_free_column(const Table& table, std::optional<std::size_t> taken) {
  for (std::size_t column = 0; column < table.width(); ++column) {
    if (column == taken) continue;
    if (table.names().empty()) return column;
    if (could_hold_ids(table.names()[column]) && (column > 0 || !starts_with_row_numbers(table))) return column;
  }
  return std::nullopt;
}

/// A comma both between cells and inside "4,5" leaves a fourth column of nothing but 5s.
void refuse_split_decimals(const Table& table) {
  if (table.separator() != Separator::comma || table.width() != 4) return;
  const Sample rows = table.sample();
  const auto split = std::ranges::find_if(rows, [](const SampleRow& row) { return row[3] == "5"; });
  if (split == rows.end()) return;
  if (!std::ranges::all_of(rows, [](const SampleRow& row) { return row[3].empty() || is_among(row[3], "0 5"); }))
    return;
  table.fail(split->line, 2,
             format("'{},5' may be one number with a decimal comma. Write {}.5, or name the columns with {}.",
                    (*split)[2], (*split)[2], table.input().option("columns")));
}

void refuse_two_ratings(const Table& table, std::size_t first, std::size_t second) {
  table.fail(format("Both {} and {} could be the rating. Name the columns with {}, calling one 'rating' or none.",
                    shown(table.name(first)), shown(table.name(second)), table.input().option("columns")));
}

}  // namespace

IdColumns find_id_columns(Table& table, Role second, std::string_view noun) {
  table.settle_header(guess_header(table, false));
  auto left = table.find(Role::user);
  auto right = table.find(second, left);
  if (second == Role::partner && !right) {
    // "user1,user2" and "follower,user" go by position.
    left.reset();
  } else if (second == Role::item && !right) {
    right = table.find(Role::title);
    if (!left && right == first_free_column(table, {}) && name_key(table.name(right.value_or(0))) == "name")
      right.reset();
  }
  if (!left) left = first_free_column(table, right);
  if (!right) right = first_free_column(table, left);
  if (!left || !right) {
    table.fail(
        format("A column of users and a column of {}s are needed, and line {} has {} (separator: {}). Give {} "
               "or {} if it was misread.",
               noun, table.first_row().line, listed(table.first_row().cells, 5), name_of(table.separator()),
               table.input().option("separator"), table.input().option("columns")));
  }
  IdColumns ids{*left, *right};
  if (table.options().transpose) std::swap(ids.left, ids.right);
  table.assign(ids.left, "user", "text");
  table.assign(ids.right, std::string(noun), "text");
  table.reading().layout = "list";
  table.reading().transposed = table.options().transpose;
  return ids;
}

std::optional<std::size_t> find_value_column(const Table& table, IdColumns ids) {
  if (table.names().empty()) {
    const Survey third = survey_column(table, table.sample(), 2);
    if (table.width() < 3 || (third.numbers + third.flags == 0 && third.words() > 1) || third.top > 1e8) return {};
    refuse_split_decimals(table);
    return 2;
  }
  for (const Role role : {Role::rating, Role::count}) {
    const auto column = table.find(role);
    if (!column) continue;
    const auto rival = table.find(role, column);
    if (rival && role_of(table.name(*rival)).strength == role_of(table.name(*column)).strength) {
      refuse_two_ratings(table, *column, *rival);
    }
    return column;
  }
  std::vector<std::size_t> numeric;
  std::vector<std::size_t> small;
  for (std::size_t column = 0; column < table.width(); ++column) {
    const std::string& name = table.names()[column];
    if (column == ids.left || column == ids.right || name.empty() || role_of(name).role != Role::unknown) continue;
    const Survey cells = survey_column(table, table.sample(), column);
    if (cells.is_text() || cells.filled() == 0 || cells.top > 1e8 || has_word(name, "id")) continue;
    numeric.push_back(column);
    if (cells.top <= small_rating) small.push_back(column);
  }
  if (small.size() > 1) refuse_two_ratings(table, small[0], small[1]);
  if (small.empty() && numeric.size() != 1) return std::nullopt;
  const std::size_t column = small.empty() ? numeric[0] : small[0];
  table.note(format("The values are taken from the column {}. {} can name another.", shown(table.name(column)),
                    table.input().option("columns")));
  return column;
}

}  // namespace kindling
