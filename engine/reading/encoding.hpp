#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "reading/input.hpp"

namespace kindling {

/// A file's text in UTF-8, without a byte-order mark.
struct DecodedText {
  std::string_view text;
  std::shared_ptr<const std::string> storage{};  ///< empty where `text` lies in the input's own bytes
};

/// Throws a `DataError` for a file that is too large, is not text, or is not in the stated encoding.
DecodedText decode_text(const Input& input);

}  // namespace kindling
