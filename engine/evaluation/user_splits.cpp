#include "evaluation/user_splits.hpp"

#include "evaluation/ranking.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {

std::vector<int> test_users(int users, int split, const Random& random) {
  constexpr int parts = 10;
  const std::vector<int> order = random.fork(split / parts).permutation(users);
  std::vector<int> held_out;
  for (int place = split % parts; place < users; place += parts) held_out.push_back(order[place]);
  return held_out;
}

std::vector<std::vector<int>> balanced_folds(const Sparse& likes, int count, Random random) {
  const std::vector<int> shuffled = random.permutation(likes.rows());
  Floats activity(likes.rows());
  for (Index place = 0; place < likes.rows(); ++place)
    activity[place] = static_cast<float>(row_size(likes, shuffled[place]));
  const std::vector<int> order = top_items(activity, activity.size());
  std::vector<std::vector<int>> folds(count);
  std::vector<int> turn;
  for (std::size_t place = 0; place < order.size(); ++place) {
    if (place % count == 0) turn = random.permutation(count);
    folds[turn[place % count]].push_back(shuffled[order[place]]);
  }
  return folds;
}

}  // namespace kindling
