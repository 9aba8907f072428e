#include "core/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

namespace kindling {

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

std::optional<double> parse_number(std::string_view text) {
  constexpr auto syntax = fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus;
  const char* const end = text.data() + text.size();
  double number = 0;
  const auto result = fast_float::from_chars(text.data(), end, number, syntax);
  if (result.ec != std::errc{} || result.ptr != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

bool is_formula(std::string_view text) {
  // Spreadsheets may trim blanks before they look for a sign, and East Asian ones take the full-width signs too.
  static constexpr std::array<std::string_view, 9> blanks{"'",      " ",      "\t",     "\r",    "\n",
                                                          "\u00A0", "\u200B", "\u3000", "\uFEFF"};
  static constexpr std::array<std::string_view, 8> signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  if (text.empty() || std::isalnum(static_cast<unsigned char>(text.front())) != 0) return false;
  const auto leading = [&](const auto& marks) {
    const auto mark = std::ranges::find_if(marks, [&](std::string_view one) { return text.starts_with(one); });
    return mark == marks.end() ? 0 : mark->size();
  };
  while (const std::size_t blank = leading(blanks)) text.remove_prefix(blank);
  const std::size_t sign = leading(signs);
  return sign > 0 && text.size() > sign && !parse_number(text);
}

std::string with_commas(std::int64_t number) {
  std::string text = std::to_string(number);
  const std::size_t sign = number < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > sign + 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string with_sign(double number, int decimals) {
  const std::string text = format("{:+.{}f}", number, decimals);
  return text.find_first_not_of("+-0.") == std::string::npos ? text.substr(1) : text;
}

std::string counted(std::int64_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return format("1 {}", noun);
  return plural.empty() ? format("{} {}s", with_commas(count), noun) : format("{} {}", with_commas(count), plural);
}

std::string listed(std::span<const std::string> entries, std::size_t most) {
  std::string text;
  const std::size_t shown = std::min(entries.size(), most);
  for (std::size_t i = 0; i < shown; ++i) text += (i == 0 ? "" : ", ") + entries[i];
  if (shown < entries.size()) text += format(" and {} more", with_commas(std::ssize(entries.subspan(shown))));
  return text;
}

}  // namespace kindling
