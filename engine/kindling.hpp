#pragma once

// All that a program needs to run tasks, keep models and print results. docs/cpp.md has examples.

#include "core/error.hpp"
#include "tasks/model.hpp"
#include "tasks/output.hpp"
#include "tasks/task.hpp"
