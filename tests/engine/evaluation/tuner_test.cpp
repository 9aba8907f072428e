#include "evaluation/tuner.hpp"

#include <doctest/doctest.h>

#include <cstdlib>

namespace kindling {
namespace {

struct Place {
  int x = 0;

  bool operator==(const Place&) const = default;
};

/// Scores a place by its distance from 3, and lists those it is asked about.
Tuner<Place, int> distance_tuner(std::vector<int>& asked) {
  return {{}, [&asked](Place place, const Progress&) { return std::abs(asked.emplace_back(place.x) - 3); }, {}};
}

}  // namespace

TEST_CASE("a tuner walks until a step is refused, and evaluates nothing twice") {
  std::vector<int> asked;
  auto tuner = distance_tuner(asked);
  CHECK_FALSE(tuner.walk(&Place::x, {-1, 3}, std::less{}));
  CHECK(tuner.walk(&Place::x, {1, 2, 5, 3}, std::less{}));
  CHECK(tuner.best().x == 2);
  tuner.restart({5});
  CHECK(tuner.consider({2}, std::less{}));
  CHECK(asked == std::vector{0, -1, 1, 2, 5});
  CHECK(tuner.trace().size() == asked.size());
}

TEST_CASE("a path can be followed under one rule, and its end judged under another") {
  const auto gains_two = [](int candidate, int best) { return candidate <= best - 2; };
  std::vector<int> asked;
  auto tuner = distance_tuner(asked);
  CHECK(tuner.follow({{1}, {2}, {6}}, gains_two).x == 0);
  const Place reached = tuner.follow({{1}, {2}, {6}}, std::less{});
  CHECK(reached.x == 2);
  CHECK(tuner.best().x == 0);
  CHECK(tuner.consider(reached, gains_two));
  CHECK_FALSE(tuner.consider({3}, gains_two));
  CHECK(decltype(tuner)::best_in(tuner.trace(), std::less{}).settings.x == 3);
}

}  // namespace kindling
