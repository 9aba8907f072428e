#include "core/cgroup.hpp"

#include <doctest/doctest.h>

#include <cmath>

namespace kindling {

TEST_CASE("the memory limit is the lowest of the process's control groups and those above them") {
  CHECK(cgroup_memory_limit("tests/fixtures/cgroups/version-2") == 300e6);
  CHECK(cgroup_memory_limit("tests/fixtures/cgroups/version-1") == 200e6);
  CHECK(std::isinf(cgroup_memory_limit("tests/fixtures/cgroups/none")));
}

}  // namespace kindling
