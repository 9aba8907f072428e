#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "kindling/error.hpp"

namespace kindling {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void expect(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken promise: %s\n", promise);
  std::abort();
}

/// A clear refusal is a right answer to any input. Any other exception ends the run.
template <class Job>
void allowing_refusal(const Job& job) {
  try {
    job();
  } catch (const DataError& error) {
    expect(*error.what() != '\0', "a refusal has a message");
  } catch (const UsageError& error) {
    expect(*error.what() != '\0', "a refusal has a message");
  }
}

}  // namespace kindling
