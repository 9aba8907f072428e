#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kindling {

enum class DecimalMark : std::uint8_t { point, comma };

/// Without spaces, tabs and no-break spaces at either end.
std::string_view trimmed(std::string_view text);

/// The trimmed parts between any of the `marks`, empty ones included.
std::vector<std::string_view> split_at(std::string_view text, std::string_view marks);

/// For comparing: in lower case (Latin, Greek and Cyrillic), trimmed, and with single spaces.
std::string folded(std::string_view text);

/// Whether `word` is among the `words`, which have a space between them.
bool is_among(std::string_view word, std::string_view words);

/// In quotes and cut short, for a message.
std::string shown(std::string_view text);

/// Blank, NA, N/A, ?, -, null and the like.
bool is_missing_mark(std::string_view text);

/// From yes, no, true, false and the like.
std::optional<bool> parse_yes_no(std::string_view text);

/// A number with the given decimal mark, whose thousands may be grouped.
std::optional<double> parse_decimal(std::string_view text, DecimalMark mark);

/// "007": digits whose exact spelling matters.
bool has_leading_zero(std::string_view text);

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Without a currency or percent sign.
std::string_view without_unit(std::string_view text);

}  // namespace kindling
