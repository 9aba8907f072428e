#pragma once

#include <chrono>
#include <string_view>

#include "kindling/progress.hpp"

namespace kindling {

/// To standard output. Throws a `DataError` if that fails, as on a full disk.
void print_result(std::string_view text);

/// To standard error, as "note: ...".
void print_message(std::string_view label, std::string_view text);

/// A line on standard error that shows a slow job's progress, if that is a terminal, and clears itself.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  Progress progress();

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(300);
  bool shown_ = false;
};

}  // namespace kindling
