#pragma once

#include "tasks/task.hpp"

namespace kindling {

Task evaluate_zeroshot_task();

}  // namespace kindling
