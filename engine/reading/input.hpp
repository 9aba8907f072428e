#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/cells.hpp"
#include "kindling/data.hpp"
#include "kindling/message.hpp"
#include "kindling/options.hpp"

namespace kindling {

enum class Separator : std::uint8_t { comma, semicolon, tab, bar, colons, spaces, none };
enum class Layout : std::uint8_t { list, grid };
enum class Zeros : std::uint8_t { missing, ratings };
enum class ValueKind : std::uint8_t { ratings, counts };

/// Overrides for what a reader would otherwise work out from the file.
struct ReadOptions {
  std::optional<std::string> encoding;
  std::optional<Separator> separator;
  std::optional<int> skip;
  std::optional<bool> header;
  std::optional<std::string> columns;
  std::optional<Layout> layout;
  std::optional<bool> row_labels;
  bool transpose = false;
  std::optional<DecimalMark> decimal;
  std::vector<std::string> missing;
  std::optional<Zeros> zeros;
  std::optional<std::string> scale;
  std::optional<ValueKind> values;
  std::optional<std::string> types;

  void declare(Options& options);
};

/// As the option spells it: "semicolon".
std::string name_of(Separator separator);

/// How a file was understood, for `inspect`.
struct Reading {
  struct Column {
    std::string name;
    std::string role;  ///< "user", "rating", "attribute", "unused"
    std::string type;  ///< "text", "number", "category", "list"
  };

  std::string layout;  ///< "list", "grid", "table", "matrix-market" or "npy"
  std::optional<Separator> separator;
  std::optional<DecimalMark> decimal;
  std::optional<Zeros> zeros;
  std::optional<ValueKind> values;
  bool header = false;
  bool row_labels = false;
  bool transposed = false;
  std::int64_t skipped_lines = 0;  ///< above the table
  std::int64_t rows = 0;
  std::int64_t missing = 0;  ///< cells of value columns
  std::int64_t merged = 0;   ///< repeats
  std::vector<Column> columns;
};

/// One file to read. It borrows its bytes.
struct Input {
  std::string name;  ///< for messages
  std::string_view bytes;
  ReadOptions options{};
  std::string option_prefix{};  ///< "target-" where the option layout goes by the name target-layout
  Reading* reading = nullptr;   ///< where the reader keeps its account, if anyone wants it

  /// A `mention` of one of this file's options.
  std::string option(std::string_view option_name, std::string_view value = {}) const {
    return mention(option_prefix + std::string(option_name), std::string(value));
  }
};

}  // namespace kindling
