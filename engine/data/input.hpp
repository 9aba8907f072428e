#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/options.hpp"

namespace kindling {

/// Overrides for what a reader would otherwise work out from the file.
struct ReadOptions {
  std::optional<std::string> encoding;
  std::optional<std::string> columns;

  void declare(Options& options) {
    options.text("encoding", encoding, "Text encoding, such as latin1 or utf-16, where it is not UTF-8");
    options.text("columns", columns, "Names of the columns, separated by commas");
  }
};

/// One file to read. It borrows its bytes.
struct Input {
  std::string name;  ///< for messages
  std::string_view bytes;
  ReadOptions options{};
  std::string option_prefix{};  ///< "target-" where messages should advise `--target-layout`
};

}  // namespace kindling
