#pragma once

// The whole library. docs/cpp.md has examples.

#include "kindling/coldstart.hpp"
#include "kindling/error.hpp"
#include "kindling/output.hpp"
#include "kindling/task.hpp"
#include "kindling/transfer.hpp"
#include "kindling/zeroshot.hpp"
