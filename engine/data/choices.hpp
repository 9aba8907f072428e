#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kindling {

/// The same for all spellings of one choice: "Male" and " male", "1" and "1.0".
std::string choice_key(std::string_view text);

/// Into the order in which a form offers them: bands by their numbers, known scales from low to high, and the
/// rest by the alphabet, with "other" last.
void sort_choices(std::vector<std::string>& choices);

}  // namespace kindling
