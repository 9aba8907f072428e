#include "tests/allocation/failing_allocations.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <new>
#include <string_view>

#include "kindling/error.hpp"

namespace kindling {
namespace {

/// The test's data is small, so this is the size of a vector with a number for each user.
constexpr std::size_t large_bytes = 256;
/// A place's first allocation fills an empty matrix, and only a later one resizes it. The rest would repeat them.
constexpr int failures_a_place = 2;
/// The innermost frames of the stack: enough to get well out of Eigen and the containers.
using Place = std::array<void*, 20>;

bool armed = false;
bool is_copy = false;
FailureCount failures;
std::map<Place, int> visits;

/// The JSON library's destructor allocates a list of the members, and cannot throw if that fails.
bool in_json_destructor(const Place& place) {
  return std::ranges::any_of(place, [](void* frame) {
    Dl_info function{};
    dladdr(frame, &function);
    return function.dli_sname != nullptr && std::strstr(function.dli_sname, "json_value7destroy") != nullptr;
  });
}

bool fails_in_a_copy() {
  Place place{};
  backtrace(place.data(), static_cast<int>(place.size()));
  if (++visits[place] > failures_a_place || in_json_destructor(place)) return false;
  const pid_t copy = fork();
  if (copy == 0) return true;
  int status = -1;
  waitpid(copy, &status, 0);
  ++failures.tried;
  failures.mishandled += status == 0 ? 0 : 1;
  return false;
}

bool fails(std::size_t bytes) {
  if (!armed || bytes < large_bytes) return false;
  armed = false;
  is_copy = fails_in_a_copy();
  armed = !is_copy;
  return is_copy;
}

}  // namespace

FailureCount fail_each_allocation(const std::function<void()>& job) {
  failures = {};
  visits.clear();
  armed = true;
  try {
    job();
  } catch (const DataError& error) {
    if (!is_copy || std::string_view(error.what()).find("not enough memory") == std::string_view::npos) throw;
  }
  if (is_copy) _exit(0);
  armed = false;
  return failures;
}

}  // namespace kindling

// NOLINTBEGIN(readability-identifier-naming): the linker's names
extern "C" {
void* __real_malloc(std::size_t bytes);
void* __real_realloc(void* block, std::size_t bytes);
void* __real__Znwm(std::size_t bytes);

void* __wrap_malloc(std::size_t bytes) { return kindling::fails(bytes) ? nullptr : __real_malloc(bytes); }
void* __wrap_realloc(void* block, std::size_t bytes) {
  return kindling::fails(bytes) ? nullptr : __real_realloc(block, bytes);
}
void* __wrap__Znwm(std::size_t bytes) { return kindling::fails(bytes) ? throw std::bad_alloc() : __real__Znwm(bytes); }
}
// NOLINTEND(readability-identifier-naming)
