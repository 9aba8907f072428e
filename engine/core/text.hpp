#pragma once

#include <fmt/base.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kindling {

/// fmt's formatter, compiled once instead of in every file that formats.
std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments);

struct Formatter {
  template <class... Arguments>
  std::string operator()(fmt::format_string<const Arguments&...> pattern, const Arguments&... arguments) const {
    return format_arguments(pattern.str, fmt::make_format_args(arguments...));
  }
};

/// An object, because a function of this name would be ambiguous with `std::format` for standard arguments.
inline constexpr Formatter format;

/// The finite number that the whole of `text` spells, with a decimal point.
std::optional<double> parse_number(std::string_view text);

/// Whether a spreadsheet would run `text`, less any leading apostrophes, as a formula. CSV exports put one more
/// apostrophe before such text, and the reader takes it off again.
bool is_formula(std::string_view text);

/// "1,138,499"
std::string with_commas(std::int64_t number);

/// "+1.25" or "-0.40", and "0.00" for what rounds to zero.
std::string with_sign(double number, int decimals);

/// "1 user", "1,204 users". Nouns that do not just take an "s" give their plural.
std::string counted(std::int64_t count, std::string_view noun, std::string_view plural = {});

/// "a, b, c", or past `most` entries "a, b and 7 more".
std::string listed(std::span<const std::string> entries, std::size_t most = 30);

}  // namespace kindling
