#include "factorization/sampling_plan.hpp"

#include <algorithm>

namespace kindling {
namespace {

/// The fewer the ratings, the more a prediction depends on the draws, and the less a draw costs. So a target with a
/// part of this many ratings samples so many times as long, which takes about the same time.
constexpr Index ample_ratings = 10'000;
constexpr Index most_repeats = 20;
/// An error is an average over many predictions, and needs this much less.
constexpr int fewer_for_errors = 6;

constexpr int usual_factor_passes = 10;
constexpr int most_factor_passes = 60;
constexpr int usual_members = 4;
constexpr int most_members = 64;
constexpr int fewest_windows = 2;
constexpr int usual_windows = 3;
constexpr int most_windows = 12;
/// The smallest targets have time to spare even then, and spend it on up to this many times the windows and members.
constexpr Index most_spare_repeats = 3;
/// Rows of this many ratings support the wider factors.
constexpr double long_row = 20;

int repeats(const RatingMatrix& ratings, Purpose purpose) {
  const auto to_keep = static_cast<int>(std::min(ample_ratings / ratings.size(), most_repeats));
  return std::max(1, purpose == Purpose::keeping ? to_keep : to_keep / fewer_for_errors);
}

int spare_repeats(const RatingMatrix& ratings) {
  return static_cast<int>(std::clamp<Index>(ample_ratings / (most_repeats * ratings.size()), 1, most_spare_repeats));
}

/// The more rows there are, the longer their priors take to settle; and the fewer ratings, the more sweeps cost no
/// noticeable time.
int usual_sweeps(const RatingMatrix& ratings, Purpose purpose) {
  const Index wanted = std::max((ratings.users() + ratings.items()) / 30, 600'000 / ratings.size());
  const auto sweeps = static_cast<int>(std::clamp<Index>(wanted, 32, 120));
  return purpose == Purpose::tuning ? std::max(16, sweeps * 2 / 5) : sweeps;
}

}  // namespace

ChainPlan chain_plan(const RatingMatrix& ratings, Purpose purpose) {
  const double a_row = std::min(typical_length(ratings.by_user), typical_length(ratings.by_item));
  const int width = a_row >= long_row ? 16 : 8;
  const int times = repeats(ratings, Purpose::keeping);
  const int windows = std::clamp(times, usual_windows, most_windows);
  const int length = times * usual_sweeps(ratings, times > 1 ? Purpose::keeping : purpose) / (windows + 1);
  // Shorter windows predict worse on little data, which would flatter whatever the model is compared with.
  if (times > 1 && purpose != Purpose::keeping) return {width, length / 2, fewest_windows, length};
  return {width, length, windows * spare_repeats(ratings), length};
}

int factor_passes(const RatingMatrix& ratings) {
  return std::min(usual_factor_passes * repeats(ratings, Purpose::keeping), most_factor_passes);
}

int ensemble_members(const RatingMatrix& ratings, Purpose purpose) {
  const int members = std::min(usual_members * repeats(ratings, purpose), most_members);
  if (purpose == Purpose::keeping) return members * spare_repeats(ratings);
  return purpose == Purpose::tuning ? members / 2 : members;
}

}  // namespace kindling
