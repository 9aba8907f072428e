#include "kindling/json.hpp"

#include <nlohmann/json.hpp>

namespace kindling {

std::string dumped(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace kindling
