#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace kindling {
namespace {

thread_local int thread_limit = 0;

int usable_threads() {
#ifdef __EMSCRIPTEN__
  return 1;
#else
  static const int cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  return thread_limit > 0 ? thread_limit : cores;
#endif
}

/// Solvers start loops in quick succession, and waking a sleeping thread costs more than a short loop.
template <class Condition>
void spin_briefly_until(const Condition& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(50);
  while (!holds() && std::chrono::steady_clock::now() < deadline) {
  }
}

class Loop {
 public:
  Loop(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t)>& body) : count_(count), body_(body) {}

  void take_part() {
    const ThreadLimit inner_loops(1);
    try {
      for (auto index = next_++; index < count_; index = next_++) body_(index);
    } catch (...) {
      next_ = count_;
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::ptrdiff_t count_;
  const std::function<void(std::ptrdiff_t)>& body_;
  std::atomic<std::ptrdiff_t> next_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

/// The helpers of one calling thread. The caller works too, and waits only for helpers that have joined in.
class Team {
 public:
  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  ~Team() {
    change([&] { disbanded_ = true; });
    for (std::thread& helper : helpers_) helper.join();
  }

  void run(Loop& loop, int helpers) {
    recruit(helpers);
    change([&] {
      loop_ = &loop;
      vacancies_ = helpers;
    });
    loop.take_part();
    change([&] { vacancies_ = 0; });
    await([&] { return working_ == 0; });
  }

 private:
  void recruit(int helpers) {
    try {
      while (std::ssize(helpers_) < helpers) helpers_.emplace_back([this] { help(); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // The system grants no more threads or no room for a stack. Fewer helpers give the same result.
    }
  }

  template <class Change>
  void change(const Change& apply) {
    const std::scoped_lock lock(mutex_);
    apply();
    changed_.notify_all();
  }

  template <class Condition>
  std::unique_lock<std::mutex> await(const Condition& holds) {
    spin_briefly_until(holds);
    std::unique_lock lock(mutex_);
    changed_.wait(lock, holds);
    return lock;
  }

  void help() {
    while (true) {
      auto lock = await([&] { return vacancies_ > 0 || disbanded_; });
      if (disbanded_) return;
      --vacancies_;
      ++working_;
      Loop& loop = *loop_;
      lock.unlock();
      loop.take_part();
      change([&] { --working_; });
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  Loop* loop_ = nullptr;
  std::atomic<int> vacancies_ = 0;
  std::atomic<int> working_ = 0;
  std::atomic<bool> disbanded_ = false;
  std::vector<std::thread> helpers_;
};

}  // namespace

void parallel_for(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t)>& body) {
  const auto threads = std::min<std::ptrdiff_t>(usable_threads(), count);
  if (threads <= 1) {
    for (std::ptrdiff_t index = 0; index < count; ++index) body(index);
    return;
  }
  thread_local Team team;
  Loop loop(count, body);
  team.run(loop, static_cast<int>(threads) - 1);
  loop.rethrow();
}

void parallel_blocks(std::ptrdiff_t count, std::ptrdiff_t block_size,
                     const std::function<void(std::ptrdiff_t, std::ptrdiff_t)>& body) {
  parallel_for((count + block_size - 1) / block_size, [&](std::ptrdiff_t block) {
    const std::ptrdiff_t first = block * block_size;
    body(first, std::min(block_size, count - first));
  });
}

ThreadLimit::ThreadLimit(int threads) : previous_(std::exchange(thread_limit, threads)) {}

ThreadLimit::~ThreadLimit() { thread_limit = previous_; }

}  // namespace kindling
