#include "core/random.hpp"

#include <doctest/doctest.h>

#include <array>

namespace kindling {

TEST_CASE("seed 0 gives SplitMix64's published sequence, on every platform") {
  Random random(0);
  CHECK(random.bits() == 0xe220a8397b1dcdafULL);
  CHECK(random.bits() == 0x6e789e6aa1b965f4ULL);
}

TEST_CASE("normal numbers have mean 0 and variance 1, and forks are uncorrelated") {
  constexpr int count = 50000;
  Random first = Random(1).fork(0);
  Random second = Random(1).fork(1);
  double sum = 0;
  double squares = 0;
  double products = 0;
  for (int i = 0; i < count; ++i) {
    const double value = first.normal();
    sum += value;
    squares += value * value;
    products += value * second.normal();
  }
  CHECK(std::abs(sum / count) < 0.02);
  CHECK(std::abs(squares / count - 1) < 0.03);
  CHECK(std::abs(products / count) < 0.02);
}

TEST_CASE("a shuffle puts an element in every place equally often") {
  Random random(3);
  std::array<int, 4> first_counts{};
  for (int i = 0; i < 8000; ++i) ++first_counts.at(random.permutation(4).front());
  for (const int count : first_counts) CHECK(std::abs(count - 2000) < 150);
}

}  // namespace kindling
