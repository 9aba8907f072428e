#pragma once

#include <filesystem>

namespace kindling {

/// A name beside `target` that no other writer has. A file of that name is removed when this ends.
class Draft {
 public:
  explicit Draft(const std::filesystem::path& target);
  ~Draft();
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// For a program that is about to end without unwinding. Safe in a signal handler.
void remove_latest_draft();

/// Has Ctrl-C and the other signals that end a program do that first.
void remove_draft_on_signals();

}  // namespace kindling
