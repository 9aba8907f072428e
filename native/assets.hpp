#pragma once

#include <map>
#include <string_view>

namespace kindling {

/// The samples and fonts that are built into the programs, by their path under assets/.
const std::map<std::string_view, std::string_view>& built_in_assets();

}  // namespace kindling
