#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reading/input.hpp"

namespace kindling {

/// One row of a text file. Its cells last until the next row is read.
struct TextRow {
  std::vector<std::string_view> cells;
  std::int64_t line = 0;
  bool spans_lines = false;  ///< a quoted cell holds a line end
  std::int64_t ordinal = 0;  ///< from 1. Rows of empty cells count, and blank lines do not

  /// Empty past the end of a short row.
  std::string_view operator[](std::size_t column) const { return column < cells.size() ? cells[column] : ""; }
};

/// Cuts text into rows of trimmed, unquoted cells, without copying it. Rows with nothing in them are passed over.
class Splitter {
 public:
  /// A quote that is never closed is an error where `strict`, and otherwise part of its cell.
  Splitter(std::string file, std::string_view text, Separator separator, std::int64_t first_line = 1,
           bool strict = true);

  /// Null at the end.
  const TextRow* next();
  /// Passes over a row, after which ordinals start again.
  void skip_header() {
    next();
    row_.ordinal = 0;
  }

 private:
  bool split_row();
  bool ends_cell(std::size_t at) const;
  std::size_t after_spaces(std::size_t at) const;
  std::string_view plain_cell();
  std::optional<std::string_view> quoted_cell(char escape);
  std::string_view next_cell();

  std::string file_;
  std::string_view text_;
  Separator separator_;
  bool strict_;
  std::array<bool, 256> stops_{};
  std::size_t at_ = 0;
  std::int64_t line_;

  TextRow row_;
  std::deque<std::string> unescaped_;
};

/// `text` without its first `count` lines.
std::string_view after_lines(std::string_view text, std::int64_t count);

}  // namespace kindling
