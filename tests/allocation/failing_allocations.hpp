#pragma once

#include <functional>

namespace kindling {

struct FailureCount {
  int tried = 0;
  int mishandled = 0;
};

/// Runs `job`, which must keep to one thread. At each large allocation a copy of the process sees it fail, and has to
/// finish or throw a `DataError` about memory. Forking spares it the work up to there.
FailureCount fail_each_allocation(const std::function<void()>& job);

}  // namespace kindling
