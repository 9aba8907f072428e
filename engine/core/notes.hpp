#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace kindling {

/// What a user should know about a job that went ahead: a guess made, rows skipped, a term switched off.
/// Whoever meets the same thing many times counts it and adds one note.
class Notes {
 public:
  void add(std::string note) {
    if (std::find(notes_.begin(), notes_.end(), note) == notes_.end()) notes_.push_back(std::move(note));
  }

  const std::vector<std::string>& all() const { return notes_; }

 private:
  std::vector<std::string> notes_;
};

}  // namespace kindling
