#pragma once

#include "tasks/task.hpp"

namespace kindling {

Task evaluate_cold_start_task();

}  // namespace kindling
