// Keeps the user's text from commanding a terminal.

#include <algorithm>
#include <bit>

#include "kindling/output.hpp"

namespace kindling {
namespace {

/// The bytes of the UTF-8 character that `text` starts with; 0 if it starts with none.
std::size_t character_size(std::string_view text) {
  const auto ones = [](char byte) {
    return static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(byte)));
  };
  const std::size_t size = ones(text.front());
  if (size == 0) return 1;
  if (size == 1 || size > 4 || size > text.size()) return 0;
  return std::ranges::all_of(text.substr(1, size - 1), [&](char byte) { return ones(byte) == 1; }) ? size : 0;
}

/// UTF-8 sorts as its code points do. The last two ranges break a line or reorder the rest of it.
bool commands_terminal(std::string_view character) {
  const auto within = [&](std::string_view first, std::string_view last) {
    return character >= first && character <= last;
  };
  return character < " " || within("\x7F", "\u009F") || within("\u2028", "\u202E") || within("\u2066", "\u2069");
}

}  // namespace

std::string printable(std::string_view text, std::string_view kept) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t size = character_size(text);
    const std::string_view character = text.substr(0, std::max<std::size_t>(size, 1));
    const bool harmless = size > 0 && (!commands_terminal(character) || kept.find(character) != std::string_view::npos);
    safe += harmless ? character : " ";
    text.remove_prefix(character.size());
  }
  return safe;
}

}  // namespace kindling
