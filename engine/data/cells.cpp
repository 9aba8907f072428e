#include "data/cells.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace kindling {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";

/// For the code points that take two bytes in UTF-8.
unsigned lower_case_of(unsigned code) {
  const auto within = [code](unsigned first, unsigned last) { return code >= first && code <= last; };
  if ((within(0xC0, 0xDE) && code != 0xD7) || within(0x391, 0x3A9) || within(0x410, 0x42F)) return code + 0x20;
  if (within(0x400, 0x40F)) return code + 0x50;
  if (within(0x100, 0x12F) || within(0x14A, 0x177)) return code | 1U;
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return code + (code & 1U);
  return code;
}

std::string with_all_replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

/// Whether the parts are those of "1,234,567".
bool are_thousands(const std::vector<std::string_view>& groups) {
  const std::string_view first = groups[0].substr(groups[0].starts_with('-') ? 1 : 0);
  return !first.empty() && first.size() <= 3 && first[0] != '0' &&
         std::all_of(groups.begin() + 1, groups.end(),
                     [](std::string_view group) { return group.size() == 3 && std::ranges::all_of(group, is_digit); });
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t') || text.starts_with(no_break_space)) {
    text.remove_prefix(text[0] == no_break_space[0] ? 2 : 1);
  }
  while (text.ends_with(' ') || text.ends_with('\t') || text.ends_with(no_break_space)) {
    text.remove_suffix(text.back() == no_break_space[1] ? 2 : 1);
  }
  return text;
}

std::vector<std::string_view> split_at(std::string_view text, std::string_view marks) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; at != std::string_view::npos; text.remove_prefix(at + 1)) {
    at = text.find_first_of(marks);
    parts.push_back(trimmed(text.substr(0, at)));
  }
  return parts;
}

std::string folded(std::string_view text) {
  text = trimmed(text);
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned code = static_cast<unsigned char>(text[i]);
    const bool two_bytes = (code & 0xE0U) == 0xC0 && i + 1 < text.size();
    if (two_bytes) code = lower_case_of((code & 0x1FU) << 6U | (static_cast<unsigned char>(text[++i]) & 0x3FU));
    if (code <= ' ' || (two_bytes && code == 0xA0)) {
      if (!result.ends_with(' ')) result += ' ';
    } else if (two_bytes) {
      result += {static_cast<char>(0xC0U | code >> 6U), static_cast<char>(0x80U | (code & 0x3FU))};
    } else {
      result += static_cast<char>(code >= 'A' && code <= 'Z' ? code + 0x20 : code);
    }
  }
  return result;
}

bool is_among(std::string_view word, std::string_view words) {
  if (word.empty() || word.find(' ') != std::string_view::npos) return false;
  for (std::size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
}

std::string shown(std::string_view text) {
  std::size_t length = std::min({text.size(), text.find_first_of("\r\n"), std::size_t{60}});
  while (length > 0 && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80) --length;
  return format("'{}{}'", text.substr(0, length), length < text.size() ? "..." : "");
}

bool is_missing_mark(std::string_view text) {
  text = trimmed(text);
  if (text.empty()) return true;
  return text.size() <= 6 && !is_digit(text[0]) &&
         is_among(folded(text), "na n/a n.a. #n/a <na> nan null (null) \\n ? - -- . \xE2\x80\x93 \xE2\x80\x94");
}

std::optional<bool> parse_yes_no(std::string_view text) {
  const std::string word = folded(text);
  if (is_among(word, "yes y true like liked x \xE2\x9C\x93 \xE2\x9C\x94")) return true;
  if (is_among(word, "no n false dislike disliked")) return false;
  return std::nullopt;
}

std::optional<double> parse_decimal(std::string_view text, DecimalMark mark) {
  if (const auto plain = parse_number(text); plain && (mark == DecimalMark::point || text.find('.') == text.npos)) {
    return plain;
  }
  // Only to spare words the work below. An "e" may start an exponent.
  const auto spells_a_word = [](char letter) {
    return (letter | ' ') >= 'a' && (letter | ' ') <= 'z' && (letter | ' ') != 'e';
  };
  if (text.size() > 64 || text.starts_with(',') || text.ends_with(',') || std::ranges::none_of(text, is_digit) ||
      std::ranges::any_of(text, spells_a_word))
    return std::nullopt;
  std::string spelled = with_all_replaced(trimmed(text), "\xE2\x88\x92", "-");
  for (const std::string_view space : {no_break_space, std::string_view("\xE2\x80\xAF")}) {
    spelled = with_all_replaced(spelled, space, " ");
  }
  const std::size_t point = spelled.find(mark == DecimalMark::point ? '.' : ',');
  const auto groups = split_at(std::string_view(spelled).substr(0, point), mark == DecimalMark::point ? ", '" : ". '");
  if (groups.size() > 1 && !are_thousands(groups)) return std::nullopt;
  std::string digits;
  for (const std::string_view group : groups) digits += group;
  if (point != std::string::npos) digits += "." + spelled.substr(point + 1);
  return parse_number(digits);
}

bool has_leading_zero(std::string_view text) {
  return text.size() > 1 && text[0] == '0' && std::ranges::all_of(text, is_digit);
}

std::string_view without_unit(std::string_view text) {
  for (const std::string_view unit : {"$", "\xE2\x82\xAC", "\xC2\xA3", "%"}) {
    if (text.starts_with(unit)) text.remove_prefix(unit.size());
    if (text.ends_with(unit)) text.remove_suffix(unit.size());
  }
  return trimmed(text);
}

}  // namespace kindling
