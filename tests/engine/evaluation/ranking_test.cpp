#include "evaluation/ranking.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "evaluation/user_splits.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling::testing {

TEST_CASE("the top items are the head of a stable sort, with ties and negative scores") {
  Random random(1);
  for (const int size : {1, 7, 300, 5000}) {
    Floats scores(size);
    for (float& score : scores) score = std::round(static_cast<float>(20 * random.normal()));
    std::vector<int> sorted(size);
    std::iota(sorted.begin(), sorted.end(), 0);
    std::stable_sort(sorted.begin(), sorted.end(), [&](int one, int other) { return scores[one] > scores[other]; });
    for (const int count : {1, 10, 100}) {
      CHECK(top_items(scores, count) == std::vector(sorted.begin(), sorted.begin() + std::min(count, size)));
    }
  }
}

TEST_CASE("ranking measures match a hand calculation") {
  const Sparse likes = placed_matrix(1, 9, {{0, 2}, {0, 5}, {0, 8}}, false);
  const RankingMeasures measures = measure_ranking(std::vector{5, 0, 1, 3, 4, 2, 6}, likes, 0);
  const double ndcg = (1 + (1 / std::log2(7))) / (1 + (1 / std::log2(3)) + 0.5);
  const std::array expected{(1 + (2.0 / 6)) / 3, 1.0, 0.2, 0.2, 0.1, 1.0 / 3, 1.0 / 3, 2.0 / 3, 2.0 / 3, ndcg};
  for (std::size_t measure = 0; measure < expected.size(); ++measure) {
    CHECK(measures[measure] == doctest::Approx(expected[measure]));
  }
}

TEST_CASE("a perfect list has an average precision of 1 also for a user with over 100 likes") {
  const Sparse likes = sparse_rows(1, 200, [](Index /*row*/, const auto& add) {
    for (int item = 0; item < 150; ++item) add(item, 1);
  });
  CHECK(measure_ranking(top_items(Floats::Zero(200), ranking_depth), likes, 0).front() == doctest::Approx(1));
}

TEST_CASE("ten splits hold every user out once, and folds share the active users evenly") {
  std::vector<int> times(57);
  for (int split = 0; split < 10; ++split) {
    for (const int user : test_users(57, split, Random(3))) ++times[user];
  }
  CHECK(std::ranges::count(times, 1) == 57);
  CHECK(test_users(57, 0, Random(3)) != test_users(57, 10, Random(3)));

  const Sparse likes = sparse_rows(50, 9, [](Index user, const auto& add) {
    for (int item = 0; item < (user < 10 ? 9 : 1); ++item) add(item, 1);
  });
  for (const std::vector<int>& fold : balanced_folds(likes, 5, Random(4))) {
    CHECK(fold.size() == 10);
    CHECK(std::ranges::count_if(fold, [](int user) { return user < 10; }) == 2);
  }
}

}  // namespace kindling::testing
