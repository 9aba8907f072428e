#include "kindling/error.hpp"

#include <utility>

#include "core/text.hpp"

namespace kindling {
namespace {

std::string located(const Position& position, const std::string& message) {
  std::string place = position.file;
  if (position.line > 0) place += format(", line {}", position.line);
  if (position.column > 0) place += format(", column {}", position.column);
  return place.empty() ? message : format("{}: {}", place, message);
}

}  // namespace

DataError::DataError(Position position, const std::string& text)
    : Error(located(position, text)), position_(std::move(position)) {}

UsageError::UsageError(BrokenRule broken)
    : Error(format("{} is '{}', but must be {}.", mention(broken.option), broken.value, broken.rule)),
      broken_rule_(std::move(broken)) {}

}  // namespace kindling
