#pragma once

#include <cstdint>

#include "reading/input.hpp"

namespace kindling {

/// What a data file can be for: one for each reader.
enum class Content : std::uint8_t {
  ratings,
  interactions,
  attributes,
  links,
  tags,
  titles,
  pairs,
  features,
  labels,
  classes
};

/// From the names and the first rows. Only `inspect` guesses this; every other task is told.
Content guess_content(const Input& input);

}  // namespace kindling
