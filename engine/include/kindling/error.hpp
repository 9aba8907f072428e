#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

#include "kindling/message.hpp"

namespace kindling {

/// A fault that names its cause and the way out.
class Error : public std::runtime_error {
 public:
  /// `text` may hold `mention`s.
  explicit Error(const std::string& text) : std::runtime_error(Message(text).worded()), message_(text) {}

  const Message& message() const { return message_; }

  /// `what()` names options as C++ does, until this is called.
  void reword(const Wording& wording) { std::runtime_error::operator=(std::runtime_error(message_.worded(wording))); }

 private:
  Message message_;
};

/// Where in an input a fault lies. Lines and columns count from 1; 0 means that it has none.
struct Position {
  std::string file;
  std::int64_t line = 0;
  std::int64_t column = 0;
};

/// An input cannot be used. The message starts with the position.
class DataError : public Error {
 public:
  using Error::Error;
  DataError(Position position, const std::string& text);

  const Position& position() const { return position_; }

 private:
  Position position_;
};

/// An option's value, and what it must be instead: "a number from 0 to 1".
struct BrokenRule {
  std::string option;
  std::string value;
  std::string rule;
};

/// An option is unknown, missing or out of range.
class UsageError : public Error {
 public:
  using Error::Error;
  explicit UsageError(BrokenRule broken);

  /// Where one option's value is at fault.
  const std::optional<BrokenRule>& broken_rule() const { return broken_rule_; }

 private:
  std::optional<BrokenRule> broken_rule_;
};

/// The progress callback asked to stop.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("Cancelled.") {}
};

}  // namespace kindling
