#include "reading/survey.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "data/cells.hpp"

namespace kindling {
namespace {

struct CellLook {
  bool missing = false;
  bool has_digit = false;
  bool flag = false;
  bool code = false;
  std::optional<double> number{};
};

CellLook look_of(const Table& table, std::string_view cell) {
  if (table.is_missing(cell)) return {.missing = true};
  auto number = parse_number(cell);
  if (!number) number = parse_decimal(cell, DecimalMark::comma);
  if (!number) number = parse_decimal(cell, DecimalMark::point);
  return {false, std::ranges::any_of(cell, is_digit), !number && parse_yes_no(cell), has_leading_zero(cell), number};
}

}  // namespace

Survey survey(const Table& table, const std::vector<std::string_view>& cells) {
  Survey found{.cells = static_cast<int>(cells.size()), .counting = cells.size() > 1};
  // Most columns repeat a few texts, so each is looked at once.
  IdMap seen;
  std::vector<CellLook> looks;
  std::vector<double> sizes;
  for (const std::string_view cell : cells) {
    const int text = cell.empty() ? -1 : seen.add(cell);
    if (text == std::ssize(looks)) found.distinct += looks.emplace_back(look_of(table, cell)).missing ? 0 : 1;
    if (text < 0 || looks[text].missing) {
      ++found.blanks;
      continue;
    }
    const CellLook& look = looks[text];
    found.with_digits += look.has_digit ? 1 : 0;
    found.flags += look.flag ? 1 : 0;
    if (!look.number) continue;
    const double number = *look.number;
    found.fractions = found.fractions || number < 0 || number != std::floor(number);
    found.codes = found.codes || look.code;
    found.ascending = found.ascending && (sizes.empty() || number >= sizes.back());
    found.counting = found.counting && (sizes.empty() || number == sizes.back() + 1);
    sizes.push_back(std::abs(number));
  }
  found.numbers = static_cast<int>(sizes.size());
  // A lone x ticks a cell, but beside y or any word it is a name.
  const auto holds = [&](std::string_view letter) { return seen.find(letter) && !table.is_missing(letter); };
  const bool letters = (holds("x") || holds("X")) && (holds("y") || holds("Y"));
  if (letters || (found.words() > 0 && found.numbers == 0 && found.flags <= 2 * found.words())) found.flags = 0;
  found.counting = found.counting && found.numbers == found.cells && !found.fractions;
  if (sizes.empty()) return found;
  std::ranges::sort(sizes);
  found.smallest = sizes.front();
  found.largest = sizes.back();
  found.top = sizes[(sizes.size() - 1) * 9 / 10];
  return found;
}

Survey survey_column(const Table& table, Sample rows, std::size_t column) {
  std::vector<std::string_view> cells;
  for (const SampleRow& row : rows) cells.push_back(row[column]);
  return survey(table, cells);
}

Survey survey_first_row(const Table& table, std::size_t from) {
  std::vector<std::string_view> cells;
  for (std::size_t column = from; column < table.first_row().extent(); ++column) {
    cells.push_back(table.first_row()[column]);
  }
  return survey(table, cells);
}

bool is_word(const Table& table, std::string_view cell) {
  return !table.is_missing(cell) && !looks_like_number(cell) && !parse_yes_no(cell);
}

bool guess_header(const Table& table, bool when_in_doubt) {
  if (table.options().header) return *table.options().header;
  const SampleRow& first = table.first_row();
  const Sample rest = table.below_first_row();
  int known_names = 0;
  bool word_over_numbers = false;
  bool unlike_ids = false;
  bool like_data = false;
  for (std::size_t column = 0; column < std::min<std::size_t>(table.width(), 100); ++column) {
    const std::string_view cell = first[column];
    if (table.is_missing(cell)) continue;
    const Survey below = survey_column(table, rest, column);
    const bool recurs = std::ranges::any_of(rest, [&](const SampleRow& row) { return row[column] == cell; });
    const bool given = column < table.names().size() && name_key(table.names()[column]) == name_key(cell);
    const NamedRole named = role_of(cell);
    if (column == 0 && named.role == Role::user && named.strength > 2 && !recurs) return true;
    // An occupation may be "student" or "artist", so a lone weak name counts only in the first column.
    if (given || (named.role != Role::unknown && (!recurs || named.strength > 2))) {
      known_names += given || column == 0 || named.strength > 2 ? 2 : 1;
    }
    known_names +=
        is_attribute_name(cell) || is_among(name_key(cell), "source target from to src dst follower") ? 1 : 0;
    // "u1" above "u2", or "F" above "M"
    const bool has_digits = std::ranges::any_of(cell, is_digit);
    const bool same_shape = below.is_text() && ((column == 0 && has_digits && below.with_digits == below.filled()) ||
                                                (cell.size() == 1 && rest[0][column].size() == 1));
    like_data = like_data || recurs || same_shape || looks_like_number(cell);
    if (below.filled() == 0 || !is_word(table, cell)) continue;
    word_over_numbers = word_over_numbers || below.words() == 0;
    const bool numbered_name = has_digits && role_of(cell.substr(0, cell.size() - 1)).role == Role::user;
    unlike_ids =
        unlike_ids || (below.with_digits == below.filled() && !has_digits) || (below.with_digits == 0 && numbered_name);
  }
  if (known_names >= (like_data ? 3 : 2) || (known_names == 2 && word_over_numbers)) return true;
  if (first[0].empty() && first.filled() + 1 == table.width() && !rest.empty() && !rest[0][0].empty()) return true;
  if (like_data || rest.empty()) return false;
  const bool header = word_over_numbers || unlike_ids || when_in_doubt;
  table.note(format("Line {}, which starts with {}, was taken as {}. If it is not, give {}.", first.line,
                    shown(first[0]), header ? "the header" : "data",
                    table.input().option("header", header ? "no" : "yes")));
  return header;
}

}  // namespace kindling
