#pragma once

#include <string>

namespace kindling {

/// The lowest memory limit, in bytes, of this process's Linux control groups and of those above them, as a container or
/// a batch system sets it. Infinite without one. `root` is put before /proc and /sys.
double cgroup_memory_limit(const std::string& root = "");

}  // namespace kindling
