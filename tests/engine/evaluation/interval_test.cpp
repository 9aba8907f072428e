#include "evaluation/interval.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

namespace kindling {

TEST_CASE("intervals agree with the tables of Student's t") {
  for (const auto& [count, t] : {std::pair{2, 12.706}, {5, 2.776}, {6, 2.571}, {10, 2.262}, {101, 1.984}}) {
    std::vector<double> samples(count);
    std::iota(samples.begin(), samples.end(), 1);
    const Interval interval = mean_interval(samples);
    CHECK(interval.value == (count + 1) / 2.0);
    CHECK((interval.high - interval.value) / std::sqrt((count + 1) / 12.0) == doctest::Approx(t).epsilon(3e-4));
  }
  CHECK(std::isnan(mean_interval(std::vector{1.0}).low));
}

}  // namespace kindling
