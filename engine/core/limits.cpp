#include "core/limits.hpp"

#include <unistd.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace kindling {
namespace {

double memory_limit() {
#ifdef __EMSCRIPTEN__
  return 1.5e9;
#else
  return 0.75 * static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
#endif
}

}  // namespace

void require_memory(double bytes, std::string_view job, std::string_view way_out) {
  if (bytes <= memory_limit()) return;
  throw DataError(format("{} would need about {:.1f} GB of memory, and the limit here is {:.1f} GB. {}", job,
                         bytes / 1e9, memory_limit() / 1e9, way_out));
}

}  // namespace kindling
