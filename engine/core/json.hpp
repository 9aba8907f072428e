#pragma once

#include <nlohmann/json_fwd.hpp>

namespace kindling {

/// Only declared here, because the full <nlohmann/json.hpp> is slow to compile. Keys keep their order.
using Json = nlohmann::ordered_json;

}  // namespace kindling
