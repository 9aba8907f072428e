#include "core/parallel.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "kindling/error.hpp"

namespace kindling {

TEST_CASE("nested loops visit every index once on any number of threads") {
  for (const int threads : {1, 2, 7}) {
    const ThreadLimit limit(threads);
    std::vector<int> visits(50 * 37);
    parallel_for(50, [&](std::ptrdiff_t outer) {
      parallel_blocks(37, 8, [&](std::ptrdiff_t first, std::ptrdiff_t size) {
        for (auto inner = first; inner < first + size; ++inner) ++visits[outer * 37 + inner];
      });
    });
    CHECK(std::ranges::count(visits, 1) == 50 * 37);
  }
}

TEST_CASE("an exception in a loop reaches its caller, and the next loop still runs") {
  const ThreadLimit limit(4);
  const auto fail_at_60 = [](std::ptrdiff_t index) {
    if (index == 60) throw DataError("sixty");
  };
  for (int round = 0; round < 200; ++round) REQUIRE_THROWS_WITH_AS(parallel_for(100, fail_at_60), "sixty", DataError);
  CHECK_NOTHROW(parallel_for(60, fail_at_60));
}

}  // namespace kindling
