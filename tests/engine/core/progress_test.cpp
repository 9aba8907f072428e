#include "kindling/progress.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "kindling/error.hpp"

namespace kindling {

TEST_CASE("parts report shares of the whole job, which never fall") {
  std::vector<double> seen;
  const Progress progress([&](std::string_view /*stage*/, double fraction) {
    seen.push_back(fraction);
    return true;
  });
  progress.part(0.5, 1).step(1, 2).report("", 0.5);
  progress.report("", 0.25);
  CHECK(seen == std::vector{0.875, 0.875});
}

TEST_CASE("one refusal cancels every later report") {
  int calls = 0;
  const Progress progress([&](std::string_view /*stage*/, double /*fraction*/) { return ++calls != 1; });
  CHECK_THROWS_AS(progress.report("", 0), Cancelled);
  CHECK_THROWS_AS(progress.part(0, 1).report("", 0), Cancelled);
}

}  // namespace kindling
