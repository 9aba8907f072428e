#pragma once

#include <cmath>
#include <cstdint>
#include <iterator>
#include <numbers>
#include <numeric>
#include <utility>
#include <vector>

namespace kindling {

/// SplitMix64 with its own distributions, because the standard ones differ between libraries and a
/// seed has to mean the same natively and in WebAssembly.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mixed(seed)) {}

  /// An independent generator for piece `index` of some work, so that the order of the pieces does not matter.
  Random fork(std::uint64_t index) const { return Random(state_ ^ mixed(index + increment)); }

  std::uint64_t bits() { return mixed(state_ += increment); }

  /// In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }

  /// In [0, bound), for a bound under 2^31.
  int below(std::int64_t bound) {
    return static_cast<int>(((bits() >> 32U) * static_cast<std::uint64_t>(bound)) >> 32U);
  }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  template <class Sequence>
  void shuffle(Sequence& sequence) {
    for (auto left = std::ssize(sequence); left > 1; --left) std::swap(sequence[left - 1], sequence[below(left)]);
  }

  /// 0 to count - 1 in random order.
  std::vector<int> permutation(std::int64_t count) {
    std::vector<int> order(static_cast<std::size_t>(count));
    std::iota(order.begin(), order.end(), 0);
    shuffle(order);
    return order;
  }

 private:
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

  static std::uint64_t mixed(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111eb;
    return value ^ (value >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace kindling
