#include "data/levels.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

double step_of(const std::vector<float>& levels) {
  if (levels.size() < 2 || levels.size() > 101) return 0;
  const auto fits = [&](double step, double origin) {
    return std::ranges::all_of(
        levels, [&](float level) { return std::abs(std::remainder(level - origin, step)) < 1e-3 * step; });
  };
  double gap = levels.back() - levels.front();
  for (std::size_t i = 1; i < levels.size(); ++i)
    gap = std::min(gap, as_written(levels[i]) - as_written(levels[i - 1]));
  gap = *parse_number(format("{:.5g}", gap));
  // Ratings of 1, 3 and 5 are more likely from a scale of whole stars than from one of three levels.
  const bool regular = gap > 0 && levels.back() - levels.front() < 101 * gap && fits(gap, levels.front());
  if (regular && levels.size() >= 5) return gap;
  for (const double step : {1.0, 0.5}) {
    if (gap > 0.99 * step && fits(step, 0)) return step;
  }
  return regular && levels.size() > 2 ? gap : 0;
}

}  // namespace

double as_written(float value) { return *parse_number(format("{}", value)); }

Levels::Levels(const std::vector<Rating>& entries) {
  // Ratings have few levels, mostly in halves, so counting those first leaves little to sort.
  std::vector<std::int64_t> halves(256);
  std::vector<float> others;
  for (const Rating& entry : entries) {
    const float twice = 2 * entry.value;
    if (twice >= 0 && twice < 256 && twice == std::floor(twice)) {
      ++halves[static_cast<std::size_t>(twice)];
    } else {
      others.push_back(entry.value);
    }
  }
  std::ranges::sort(others);
  const auto add = [&](float value, std::int64_t count) {
    if (count == 0) return;
    if (values.empty() || values.back() != value) {
      values.push_back(value);
      counts.push_back(0);
    }
    counts.back() += count;
  };
  auto other = others.begin();
  for (std::size_t twice = 0; twice < halves.size(); ++twice) {
    const float value = static_cast<float>(twice) / 2;
    for (; other != others.end() && *other < value; ++other) add(*other, 1);
    add(value, halves[twice]);
  }
  for (; other != others.end(); ++other) add(*other, 1);
}

std::int64_t Levels::within(double low, double high) const {
  const auto from = std::ranges::lower_bound(values, low) - values.begin();
  const auto to = std::ranges::upper_bound(values, high) - values.begin();
  return std::accumulate(counts.begin() + from, counts.begin() + to, std::int64_t{0});
}

std::int64_t Levels::total() const { return std::accumulate(counts.begin(), counts.end(), std::int64_t{0}); }

RatingScale scale_of(const std::vector<float>& levels) {
  return {as_written(levels.front()), as_written(levels.back()), step_of(levels)};
}

/// Ratings are held in single precision, which has seven digits.
void require_resolution(const RatingScale& scale, const std::string& name) {
  constexpr double most_size_to_range = 1e5;  // leaves two digits for the differences
  constexpr double largest_exact = 1 << 24;   // beyond it, even whole numbers may have been rounded into one
  const double size = std::max(-scale.low, scale.high);
  const double range = scale.high - scale.low;
  if (size <= (range > 0 ? most_size_to_range * range : largest_exact)) return;
  throw DataError({name},
                  format("Every rating is close to {:.7g}, and ratings are kept to seven digits, so their differences "
                         "would be lost. Subtract a constant from them, or check that this is the column of ratings.",
                         scale.low));
}

std::int64_t merge_repeats(Ratings& ratings, bool add_up) {
  std::vector<Rating>& entries = ratings.entries;
  // A counting sort by user, after which one slot an item is enough to spot a repeat.
  std::vector<int> starts(static_cast<std::size_t>(ratings.users.size()) + 1);
  for (const Rating& entry : entries) ++starts[entry.user + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  struct Seen {
    int key = -1;
    int index = 0;
  };
  std::vector<Seen> by_user(entries.size());
  for (int i = 0; i < std::ssize(entries); ++i) by_user[starts[entries[i].user]++] = {entries[i].item, i};

  std::vector<Seen> last(static_cast<std::size_t>(ratings.items.size()));
  int user = 0;
  for (int at = 0; at < std::ssize(by_user); ++at) {
    while (at >= starts[user]) ++user;
    const auto [item, index] = by_user[at];
    if (last[item].key == user) {
      Rating& earlier = entries[last[item].index];
      if (add_up) entries[index].value += earlier.value;
      earlier.user = -1;
    }
    last[item] = {user, index};
  }
  return static_cast<std::int64_t>(std::erase_if(entries, [](const Rating& entry) { return entry.user < 0; }));
}

}  // namespace kindling
