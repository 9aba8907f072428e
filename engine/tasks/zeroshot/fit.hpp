#pragma once

#include "tasks/task.hpp"
#include "zeroshot/settings.hpp"

namespace kindling {

Task fit_zeroshot_task();

/// By option name: those that the method and the preset use.
Json zeroshot_settings_json(const ZeroShotSettings& settings, const ZeroShotOptions& options);

}  // namespace kindling
