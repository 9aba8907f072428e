#include "reading/attribute_types.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <tuple>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "data/choices.hpp"

namespace kindling {
namespace {

constexpr std::string_view postcode_words = "zip zipcode postcode postal plz";
constexpr std::string_view code_words =
    "id code type category class group occupation job profession gender sex region country state city area "
    "department ethnicity race religion language segment cluster status";
constexpr std::string_view quantity_words =
    "age year years count number num n income salary height weight score hours days size amount total children";
constexpr std::string_view personal_words =
    "id uuid name username firstname lastname surname nickname email mail phone address url comment comments note "
    "notes bio description timestamp";

struct NumberTally {
  std::vector<double> distinct;  ///< in rising order
  int cells = 0;
  int five_digits = 0;
  bool leading_zeros = false;
  bool whole = true;
};

NumberTally tally_numbers(const Table& table, const ColumnTexts& column) {
  NumberTally tally;
  for (int i = 0; i < column.texts.size(); ++i) {
    const std::string_view text = without_unit(column.texts[i]);
    const auto number = table.number(text, column.lines[i], column.column);
    if (!number || std::abs(*number) > 1e15) continue;
    tally.distinct.push_back(*number);
    tally.cells += column.counts[i];
    tally.five_digits += text.size() == 5 && std::ranges::all_of(text, is_digit) ? column.counts[i] : 0;
    tally.leading_zeros = tally.leading_zeros || (has_leading_zero(text) && text.size() > 2);
    tally.whole = tally.whole && *number == std::floor(*number);
  }
  std::ranges::sort(tally.distinct);
  tally.distinct.erase(std::unique(tally.distinct.begin(), tally.distinct.end()), tally.distinct.end());
  return tally;
}

/// Whether whole numbers stand for categories, as the occupations 0 to 20 do in MovieLens.
bool are_codes(const std::string& name, const NumberTally& numbers) {
  if (!numbers.whole) return false;
  if (numbers.leading_zeros || has_word(name, postcode_words)) return true;
  if (has_word(name, quantity_words)) return false;
  if (has_word(name, code_words) || has_word(name, "phone")) return true;
  const auto levels = static_cast<double>(numbers.distinct.size());
  const double low = numbers.distinct.front();
  if (low == 0 && numbers.distinct.back() == 1) return true;
  return (low == 0 || low == 1) && numbers.distinct.back() - low + 1 == levels && levels <= 30 &&
         numbers.cells >= 10 * levels;
}

/// What stands between the entries of a list, or nothing. A comma does only if some entry turns up in different
/// places, which it does not in "Paris, France" or "$25,000 - $49,999".
std::string_view find_list_mark(const ColumnTexts& column) {
  const auto& texts = column.texts.ids();
  for (const std::string_view mark : {"|", ";"}) {
    if (std::ranges::any_of(texts, [&](const std::string& text) { return text.find(mark) != text.npos; })) return mark;
  }
  IdMap entries;
  std::vector<std::pair<std::size_t, bool>> places;
  int moved = 0;
  // An entry's first place is the one to compare with, and the order of the rows must not decide which that is.
  std::vector<std::string_view> in_order(texts.begin(), texts.end());
  std::ranges::sort(in_order);
  for (const std::string_view text : in_order) {
    const auto parts = split_at(text, ",");
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (i > 0 && parts[i].size() >= 3 && std::ranges::all_of(parts[i].substr(0, 3), is_digit)) return {};
      const auto entry = static_cast<std::size_t>(entries.add(choice_key(parts[i])));
      const std::pair place(i, parts.size() == 1);
      if (entry == places.size()) places.push_back(place);
      moved += places[entry] != place ? 1 : 0;
    }
  }
  return 5 * moved >= entries.size() ? "," : "";
}

struct ChoiceTally {
  std::vector<std::string> choices;  ///< each in its commonest spelling
  std::int64_t uses = 0;
  std::int64_t letters = 0;
};

ChoiceTally tally_choices(const ColumnTexts& column, std::string_view list_mark) {
  ChoiceTally tally;
  IdMap keys;
  std::vector<int> best_counts;
  const bool yes_no = list_mark.empty() && std::ranges::all_of(column.texts.ids(), [](const std::string& text) {
                        return parse_yes_no(text) && folded(text) != "x";
                      });
  for (int i = 0; i < column.texts.size(); ++i) {
    for (const std::string_view part : split_at(column.texts[i], list_mark)) {
      if (is_missing_mark(part)) continue;
      const auto choice =
          static_cast<std::size_t>(keys.add(yes_no ? format("{}", *parse_yes_no(part)) : choice_key(part)));
      if (choice == best_counts.size()) {
        best_counts.push_back(0);
        tally.choices.emplace_back();
      }
      // Of equally common spellings the longest wins, and then the first in the alphabet.
      const std::string_view best = tally.choices[choice];
      if (std::tuple(column.counts[i], part.size(), best) > std::tuple(best_counts[choice], best.size(), part))
        tally.choices[choice] = part;
      best_counts[choice] = std::max(best_counts[choice], column.counts[i]);
      tally.uses += column.counts[i];
      tally.letters += std::int64_t{column.counts[i]} * std::ssize(part);
    }
  }
  return tally;
}

/// Whether too few users share a value for anything to be learnt from it. In a small table most values are unique
/// by chance, so there the name or the length has to agree.
bool is_id_like(const std::string& name, const ChoiceTally& tally) {
  const std::int64_t distinct = std::ssize(tally.choices);
  if (2 * distinct <= tally.uses) return false;
  if (distinct > 20) return true;
  const bool addresses =
      std::ranges::all_of(tally.choices, [](const std::string& text) { return text.find('@') != text.npos; });
  const bool personal = has_word(name, personal_words) && !has_word(name, code_words.substr(3));
  return distinct == tally.uses &&
         (personal || addresses || has_word(name, postcode_words) || tally.letters > 40 * distinct);
}

}  // namespace

void ColumnFindings::note(const Table& table) const {
  const auto columns = [](const std::vector<std::string>& names) {
    return format("the column{} {}", names.size() > 1 ? "s" : "", listed(names, 8));
  };
  const auto advice = [&](const std::vector<std::string>& names, std::string_view type) {
    return format("{} changes this.", table.input().option("types", shown(format("{}={}", names[0], type))));
  };
  if (!taken.empty()) {
    table.note(
        format("Left out {} as attributes: the likes are read from there, and a new user has none.", columns(taken)));
  }
  if (!varying.empty()) {
    table.note(
        format("Left out {}: what differs between one user's rows describes the row, not the user.", columns(varying)));
  }
  if (!id_like.empty()) {
    table.note(format("Left out {}: as with ids or free text, few users share a value. {}", columns(id_like),
                      advice(id_like, "category")));
  }
  if (!empty.empty()) table.note(format("Left out {}, with no usable value.", columns(empty)));
  if (!coded.empty()) {
    table.note(
        format("The numbers in {} were taken as codes for categories. {}", columns(coded), advice(coded, "number")));
  }
  if (unknowns > 0) {
    table.note(format("Found {} in {}, taken as missing, such as {}.", counted(unknowns, "unknown value"),
                      columns(with_unknowns), first_unknown));
  }
}

std::optional<Attribute> type_attribute(const Table& table, const ColumnTexts& column,
                                        std::optional<AttributeKind> stated, ColumnFindings& findings) {
  Attribute attribute{table.name(column.column)};
  const std::string& name = attribute.name;
  const int filled = std::accumulate(column.counts.begin(), column.counts.end(), 0);
  const NumberTally numbers =
      stated.value_or(AttributeKind::number) == AttributeKind::number ? tally_numbers(table, column) : NumberTally{};
  const int levels = static_cast<int>(numbers.distinct.size());
  // A few words among many different numbers are slips, but "3+" after 0, 1 and 2 is a choice.
  const bool numeric = levels > 0 && (numbers.cells == filled ||
                                      (numbers.cells >= 0.7 * filled &&
                                       (levels > 10 || (2 * levels > numbers.cells && numbers.distinct.back() > 10))));
  const bool postcodes =
      numbers.cells < filled && numbers.five_digits > 0.95 * numbers.cells && !has_word(name, quantity_words);
  const bool codes = numeric && (postcodes || are_codes(name, numbers));
  if (levels > 0 && (stated || (numeric && !codes))) {
    const bool serial =
        levels == filled && levels > 20 && numbers.whole &&
        (numbers.distinct.back() - numbers.distinct.front() + 1 == levels || numbers.distinct.front() > 1e8);
    if (serial && !stated && !has_word(name, quantity_words)) {
      findings.id_like.push_back(name);
      return std::nullopt;
    }
    return Attribute{name, AttributeKind::number, {}, numbers.distinct.front(), numbers.distinct.back(), numbers.whole};
  }

  std::string_view list_mark = stated == AttributeKind::category || codes ? "" : find_list_mark(column);
  if (stated == AttributeKind::list && list_mark.empty()) list_mark = ",";
  ChoiceTally tally = tally_choices(column, list_mark);
  if (tally.choices.empty() || stated == AttributeKind::number) {
    findings.empty.push_back(name);
    return std::nullopt;
  }
  if (!stated && is_id_like(name, tally)) {
    findings.id_like.push_back(name);
    return std::nullopt;
  }
  if (codes && levels > 2) findings.coded.push_back(name);
  attribute.kind = list_mark.empty() ? AttributeKind::category : AttributeKind::list;
  attribute.choices = std::move(tally.choices);
  sort_choices(attribute.choices);
  return attribute;
}

}  // namespace kindling
