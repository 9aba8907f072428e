#pragma once

#include <string>

#include "ui/state/value.hpp"

namespace kindling::ui {

/// One of a report's tables, exactly as the command line would write it.
std::string table_csv(const Value& records);

}  // namespace kindling::ui
