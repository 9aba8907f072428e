#include "core/error.hpp"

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

DataError::DataError(Position position, const std::string& message)
    : std::runtime_error(located(position, message)), position_(std::move(position)) {}

}  // namespace kindling
