#include "native/cli/terminal.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "core/text.hpp"
#include "kindling/error.hpp"
#include "kindling/output.hpp"

namespace kindling {
namespace {

constexpr const char* clear_line = "\r\x1b[K";

}  // namespace

void print_result(std::string_view text) {
  // CSV and JSON keep text exact for programs, but a terminal would obey it.
  static const bool on_terminal = isatty(STDOUT_FILENO) != 0;
  const std::string shown = on_terminal ? printable(text, "\t\n") : "";
  if (on_terminal) text = shown;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw DataError(format("Cannot write the result: {}.", std::generic_category().message(errno)));
  }
}

void print_message(std::string_view label, std::string_view text) {
  std::fputs(format("{}: {}\n", label, printable(text)).c_str(), stderr);
}

ProgressLine::~ProgressLine() {
  if (shown_) std::fputs(clear_line, stderr);
}

Progress ProgressLine::progress() {
  if (isatty(STDERR_FILENO) == 0) return {};
  return Progress([this](std::string_view stage, double fraction) {
    if (Clock::now() < next_) return true;
    next_ = Clock::now() + std::chrono::milliseconds(100);
    shown_ = true;
    std::fputs(format("{}{:3.0f}%  {}", clear_line, 100 * fraction, stage).c_str(), stderr);
    return true;
  });
}

}  // namespace kindling
