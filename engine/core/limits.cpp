#include "core/limits.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "core/cgroup.hpp"
#include "core/text.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

#ifdef __EMSCRIPTEN__
constexpr double granted_memory() { return 2e9; }
#else
double granted_memory() {
  static const double installed = std::min(
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE)), cgroup_memory_limit());
  double bytes = installed;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  }
  return bytes;
}
#endif

/// The rest is for the program, its inputs and whatever the estimates leave out.
constexpr double usable_share_of_memory = 0.75;

std::string memory_text(double bytes) {
  return bytes < 1e9 ? format("{:.0f} MB", bytes / 1e6) : format("{:.1f} GB", bytes / 1e9);
}

}  // namespace

void require_memory(double bytes, std::string_view job, std::string_view way_out) {
  const double limit = usable_share_of_memory * granted_memory();
  if (bytes <= limit) return;
  throw DataError(format("{} would need about {} of memory, and the limit here is {}. {}", job, memory_text(bytes),
                         memory_text(limit), way_out));
}

}  // namespace kindling
