#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "reading/entries.hpp"
#include "reading/table.hpp"

namespace kindling {

/// Reads the value cells of a list or a grid. Yes and no count as 1 and 0 only where none of them is a number.
class ValueReader {
 public:
  /// `what` is "a rating".
  ValueReader(const Table& table, const ValueBounds& bounds, const std::vector<std::size_t>& columns,
              std::string_view what);

  /// Nothing for a missing value.
  std::optional<float> operator()(const TextRow& row, std::size_t column) const;

 private:
  const Table& table_;
  const ValueBounds& bounds_;
  std::string_view what_;
  bool yes_no_ = true;
};

}  // namespace kindling
