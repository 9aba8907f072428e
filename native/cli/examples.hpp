#pragma once

#include <string>

namespace kindling {

/// A whole command for the help of a task, or nothing.
std::string example_of(const std::string& task);

}  // namespace kindling
