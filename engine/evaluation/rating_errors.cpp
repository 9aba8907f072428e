#include "evaluation/rating_errors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/parallel.hpp"

namespace kindling {
namespace {

struct PairedSquares {
  double count = 0;
  double first = 0;
  double second = 0;

  void add(const PairedSquares& more) { *this = {count + more.count, first + more.first, second + more.second}; }
  double difference() const { return std::sqrt(first / count) - std::sqrt(second / count); }
};

}  // namespace

RatingSplit split_ratings(std::span<const Rating> ratings, int parts, int split, const Random& random) {
  const std::vector<int> order =
      random.fork(static_cast<std::uint64_t>(split / parts)).permutation(std::ssize(ratings));
  RatingSplit sets;
  sets.train.reserve(ratings.size());
  for (int at = 0; at < std::ssize(order); ++at) {
    (at % parts == split % parts ? sets.test : sets.train).push_back(ratings[order[at]]);
  }
  return sets;
}

double root_mean_square(std::span<const double> errors) {
  double sum = 0;
  for (const double error : errors) sum += error * error;
  return std::sqrt(sum / static_cast<double>(errors.size()));
}

double mean_absolute(std::span<const double> errors) {
  double sum = 0;
  for (const double error : errors) sum += std::abs(error);
  return sum / static_cast<double>(errors.size());
}

Interval paired_rmse_difference(std::span<const Rating> ratings, std::span<const double> first,
                                std::span<const double> second, Random random) {
  std::vector<PairedSquares> users(static_cast<std::size_t>(std::ranges::max(ratings, {}, &Rating::user).user) + 1);
  PairedSquares all;
  for (std::size_t at = 0; at < ratings.size(); ++at) {
    const PairedSquares one{1, first[at] * first[at], second[at] * second[at]};
    users[ratings[at].user].add(one);
    all.add(one);
  }
  std::erase_if(users, [](const PairedSquares& user) { return user.count == 0; });

  constexpr int resamples = 2000;
  constexpr int tail = resamples / 40;
  std::vector<double> differences(resamples);
  parallel_for(resamples, [&](std::ptrdiff_t resample) {
    Random draws = random.fork(static_cast<std::uint64_t>(resample));
    PairedSquares drawn;
    for (std::size_t count = 0; count < users.size(); ++count) drawn.add(users[draws.below(std::ssize(users))]);
    differences[resample] = drawn.difference();
  });
  std::ranges::sort(differences);
  // Percentiles of few users are too narrow, by about the ratio of Student's interval to the normal one.
  const double inverse =
      users.size() > 1 ? 1 / static_cast<double>(users.size() - 1) : std::numeric_limits<double>::quiet_NaN();
  const double difference = all.difference();
  const auto widened = [&](double end) {
    return difference + (end - difference) * (1 + inverse * (1.7 + 4 * inverse));
  };
  return {difference, widened(differences[tail]), widened(differences[resamples - 1 - tail])};
}

}  // namespace kindling
