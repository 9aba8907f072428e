#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "data/levels.hpp"
#include "kindling/data.hpp"
#include "reading/input.hpp"

namespace kindling {

class Table;

/// What a list, a grid or a Matrix Market file holds, before zeros, repeats and the scale are dealt with.
struct Entries {
  Ratings ratings;
  bool has_values = true;            ///< false for bare pairs, whose values are all 1
  bool full_grid = false;            ///< a grid without a blank, in which 0 may be how "unrated" is written
  std::optional<ValueKind> named{};  ///< what the name of the value column says
};

/// A value outside these is an error that gives its place in the file.
struct ValueBounds {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  std::string way_out{};

  /// Zero is let through unless it is known to be a rating.
  void check(const Input& input, float value, std::string_view cell, std::int64_t line, std::size_t column) const {
    if (value < static_cast<float>(low) || value > static_cast<float>(high)) refuse(input, value, cell, line, column);
  }
  void refuse(const Input& input, float value, std::string_view cell, std::int64_t line, std::size_t column) const;
};

Entries read_entries(const Input& input, bool needs_values, const ValueBounds& bounds, Notes& notes);

Entries read_grid(Table& table, const ValueBounds& bounds);

bool is_matrix_market(std::string_view bytes);
Entries read_matrix_market(const Input& input, const ValueBounds& bounds, Notes& notes);

/// Appends, within the limits on size and memory.
void add_entry(std::vector<Rating>& entries, Rating entry, const Input& input);

}  // namespace kindling
