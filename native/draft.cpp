#include "native/draft.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <random>

#include "core/text.hpp"

namespace kindling {
namespace {

std::atomic<const char*> latest_draft = nullptr;

void end_by_signal(int signal) {
  remove_latest_draft();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

Draft::Draft(const std::filesystem::path& target) {
  // Process ids repeat, between containers and over time.
  std::random_device random;
  path_ = target.parent_path() / format(".kindling-{:08x}{:08x}.part", random(), random());
  latest_draft = path_.c_str();
}

Draft::~Draft() {
  unlink(path_.c_str());
  latest_draft = nullptr;
}

void remove_latest_draft() {
  if (const char* const path = latest_draft) unlink(path);
}

void remove_draft_on_signals() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU}) {
    // What the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, end_by_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // A file-size limit then shows as a failed write.
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace kindling
