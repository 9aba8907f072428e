#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace kindling {

/// Only declared here, because the full <nlohmann/json.hpp> is slow to compile. Keys keep their order.
using Json = nlohmann::ordered_json;

/// On one line. Bytes that are not UTF-8, as a file name may have, are replaced.
std::string dumped(const Json& value);

}  // namespace kindling
