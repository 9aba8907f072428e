#pragma once

#include <fmt/format.h>

#include "kindling/output.hpp"

namespace kindling {

// What the ways of writing a table have in common.

/// No value, or a number that is not finite.
bool is_empty(const Cell& cell);

/// "popularity +1.200; age: 24 -0.031"
std::string shares_text(const Shares& shares);

/// Its appends are inlined, where those of `std::string` are calls into the library.
using TextBuffer = fmt::memory_buffer;

/// Formats blocks of rows on all cores and hands them over in order.
void write_rows(const ResultTable& table, const Sink& sink,
                const std::function<void(TextBuffer& text, std::int64_t index, const Row& row)>& append_row);

}  // namespace kindling
