#include "evaluation/rating_errors.hpp"

#include <doctest/doctest.h>

namespace kindling {
namespace {

TEST_CASE("RMSE and MAE of known errors") {
  const std::vector<double> errors{3, -4, 0, 0};
  CHECK(root_mean_square(errors) == doctest::Approx(2.5));
  CHECK(mean_absolute(errors) == doctest::Approx(1.75));
}

TEST_CASE("five splits test every rating once and never train on it") {
  std::vector<Rating> ratings(103);
  for (int at = 0; at < 103; ++at) ratings[at].user = at;
  std::vector<int> tested(ratings.size());
  for (int number = 0; number < 5; ++number) {
    const RatingSplit split = split_ratings(ratings, 5, number, Random(1));
    std::vector<int> seen(ratings.size());
    for (const Rating& rating : split.train) ++seen[rating.user];
    for (const Rating& rating : split.test) tested[rating.user] += ++seen[rating.user];
    CHECK(seen == std::vector(ratings.size(), 1));
    CHECK(split.test.size() == (number < 3 ? 21 : 20));
  }
  CHECK(tested == std::vector(ratings.size(), 1));
  CHECK(split_ratings(ratings, 5, 5, Random(1)).test[0].user != split_ratings(ratings, 5, 0, Random(1)).test[0].user);
}

TEST_CASE("the paired bootstrap rarely finds a difference between equal methods whose errors cluster by user") {
  for (const int users : {5, 30}) {
    int false_alarms = 0;
    int found = 0;
    for (int trial = 0; trial < 100; ++trial) {
      Random random(static_cast<std::uint64_t>(trial));
      std::vector<Rating> ratings;
      std::vector<double> first;
      std::vector<double> second;
      for (int user = 0; user < users; ++user) {
        ratings.insert(ratings.end(), 10, {user, 0, 0});
        first.insert(first.end(), 10, 1 + random.uniform());
        second.insert(second.end(), 10, 1 + random.uniform());
      }
      const Interval equal = paired_rmse_difference(ratings, first, second, random);
      false_alarms += equal.low > 0 || equal.high < 0 ? 1 : 0;
      for (double& error : second) error += 1;
      found += paired_rmse_difference(ratings, first, second, random).high < 0 ? 1 : 0;
    }
    CHECK(false_alarms <= 11);
    CHECK(found >= 90);
  }
}

}  // namespace
}  // namespace kindling
