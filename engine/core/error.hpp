#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace kindling {

/// Where in an input a fault lies. Lines and columns count from 1; 0 means that it has none.
struct Position {
  std::string file;
  std::int64_t line = 0;
  std::int64_t column = 0;
};

/// An input cannot be used. `what()` starts with the position, then names the cause and the way out.
class DataError : public std::runtime_error {
 public:
  explicit DataError(const std::string& message) : std::runtime_error(message) {}
  DataError(Position position, const std::string& message);

  const Position& position() const { return position_; }

 private:
  Position position_;
};

/// An option is unknown, missing or out of range.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The progress callback asked to stop.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("Cancelled.") {}
};

}  // namespace kindling
