#pragma once

#include <cstddef>
#include <functional>

namespace kindling {

/// Runs `body(i)` for every i below `count`, on all cores, and rethrows the first exception. A loop
/// inside another runs on its caller's thread, as does every loop in WebAssembly. Results stay
/// independent of the thread count as long as each i writes only what is its own.
void parallel_for(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t index)>& body);

/// The same over blocks of `block_size` indices. The blocks never depend on the thread count, so sums
/// that are kept by block and added in order do not either.
void parallel_blocks(std::ptrdiff_t count, std::ptrdiff_t block_size,
                     const std::function<void(std::ptrdiff_t first, std::ptrdiff_t size)>& body);

/// While it lives, the loops that this thread starts use at most `threads` threads; 0 means all cores.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);
  ~ThreadLimit();
  ThreadLimit(const ThreadLimit&) = delete;
  ThreadLimit& operator=(const ThreadLimit&) = delete;

 private:
  int previous_;
};

}  // namespace kindling
