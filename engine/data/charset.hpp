#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

/// The platform's decoder: iconv natively, and in WebAssembly the host's TextDecoder, whose tables need no download.
namespace kindling {

struct Utf8Text {
  std::string text;
  bool whole = true;  ///< if not, `text` ends at the first bytes that were not of their encoding
};

/// Nothing for an encoding that the platform does not know.
std::optional<Utf8Text> to_utf8(std::string_view bytes, const std::string& encoding);

/// How many of the first bytes are UTF-8. Makes no copy of them.
std::size_t utf8_length(std::string_view bytes);

}  // namespace kindling
