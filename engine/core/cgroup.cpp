#include "core/cgroup.hpp"

#include <algorithm>
#include <fstream>
#include <limits>

#include "core/text.hpp"

namespace kindling {
namespace {

constexpr double no_cgroup_limit = std::numeric_limits<double>::infinity();

/// A file that is missing, or says "max", sets no limit.
double lowest_limit_from(std::string group, const std::string& mount, const std::string& file) {
  double lowest = no_cgroup_limit;
  for (group += '/'; group.find('/') != std::string::npos;) {
    group.erase(group.rfind('/'));
    std::string bytes;
    std::ifstream(format("{}{}/{}", mount, group, file)) >> bytes;
    lowest = std::min(lowest, parse_number(bytes).value_or(no_cgroup_limit));
  }
  return lowest;
}

}  // namespace

double cgroup_memory_limit(const std::string& root) {
  const std::string mount = root + "/sys/fs/cgroup";
  double lowest = no_cgroup_limit;
  std::ifstream groups(root + "/proc/self/cgroup");
  // "0::/a/b" in version 2, and "9:memory:/a/b" in version 1.
  for (std::string number, controller, group;
       std::getline(groups, number, ':') && std::getline(groups, controller, ':') && std::getline(groups, group);) {
    if (controller.empty()) lowest = std::min(lowest, lowest_limit_from(group, mount, "memory.max"));
    if (controller == "memory")
      lowest = std::min(lowest, lowest_limit_from(group, mount + "/memory", "memory.limit_in_bytes"));
  }
  return lowest;
}

}  // namespace kindling
