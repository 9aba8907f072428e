#pragma once

#include <cstdint>
#include <string_view>

#include "kindling/error.hpp"

namespace kindling {

/// The most that one file may hold. docs/data-formats.md lists them.
struct ReadLimits {
  std::int64_t bytes;
  std::int64_t rows;  ///< also of filled cells in a grid or a table of attributes
  std::int64_t ids;   ///< distinct ones, of users or of items
  std::int64_t columns;
  std::int64_t cell_bytes;
};

#ifdef __EMSCRIPTEN__
inline constexpr ReadLimits read_limits{400'000'000, 25'000'000, 2'000'000, 200'000, 100'000};
#else
inline constexpr ReadLimits read_limits{8'000'000'000, 500'000'000, 50'000'000, 2'000'000, 1'000'000};
#endif

/// Throws the `DataError` for more than `limit` of `things`.
[[noreturn]] void refuse_size(const Position& position, std::int64_t limit, std::string_view things);

}  // namespace kindling
