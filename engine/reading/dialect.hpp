#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reading/splitter.hpp"

namespace kindling {

/// A row from the top of a file, kept so that the file's form can be worked out.
struct SampleRow {
  std::vector<std::string> cells;
  std::int64_t line = 0;

  std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }
  /// Up to the last cell that has something in it.
  std::size_t extent() const;
  std::size_t filled() const;
};

using Sample = std::span<const SampleRow>;

/// The first rows: `most` of them, or fewer where they are wide.
std::vector<SampleRow> take_sample(Splitter splitter, std::size_t most);

/// The number of cells that most rows have.
std::size_t usual_width(Sample rows);

/// Where `may_be_one_column`, as with class names, spaces are taken as part of the text unless it starts with numbers.
Separator guess_separator(const std::string& file, std::string_view text, bool may_be_one_column);

/// How many of the first rows are titles or comments above the table.
std::size_t count_title_rows(Sample rows);

/// Nothing where no number shows it, or where they disagree.
std::optional<DecimalMark> guess_decimal_mark(Sample rows);

/// With either decimal mark.
bool looks_like_number(std::string_view text);

}  // namespace kindling
