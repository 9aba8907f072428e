#pragma once

#include <string>

#include "kindling/output.hpp"

namespace kindling {

// Results as text for JavaScript, which gets them whole. One that it could not hold is refused with a `DataError`,
// before any of it is written.

std::string csv_for_host(const ResultTable& table);
std::string json_for_host(const Report& report, JsonTables tables);

}  // namespace kindling
