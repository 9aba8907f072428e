#pragma once

// All that a program needs to run tasks, keep models and print results. docs/cpp.md has examples.

#include "kindling/error.hpp"
#include "kindling/output.hpp"
#include "tasks/model.hpp"
#include "tasks/task.hpp"
