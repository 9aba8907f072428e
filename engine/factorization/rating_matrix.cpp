#include "factorization/rating_matrix.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "core/text.hpp"
#include "kindling/error.hpp"
#include "linalg/reproducible.hpp"
#include "linalg/sparse_products.hpp"

namespace kindling {
namespace {

/// A counting sort by user, which leaves each user's items in the order given.
Sparse grouped_by_user(std::span<const Rating> entries, Index users, Index items) {
  Sparse lines(users, items);
  lines.resizeNonZeros(std::ssize(entries));
  int* const starts = lines.outerIndexPtr();
  for (const Rating& rating : entries) ++starts[rating.user + 1];
  std::partial_sum(starts, starts + users + 1, starts);
  std::vector<int> next(starts, starts + users);
  for (const Rating& rating : entries) {
    const int position = next[rating.user]++;
    lines.innerIndexPtr()[position] = rating.item;
    lines.valuePtr()[position] = rating.value;
  }
  return lines;
}

/// Sums of squares are kept in single precision.
void require_moderate(double spread, const RatingScale& scale) {
  constexpr double limit = 1e12;
  if (std::max(-scale.low, scale.high) <= limit && (spread == 0 || spread >= 1 / limit)) return;
  throw DataError(
      format("Ratings from {} to {} are too large or too close together. Rescale them, to 0-100 for example.",
             scale.low, scale.high));
}

}  // namespace

Sparse single_line(const RatedLine& line, Index columns) {
  const std::array starts{0, static_cast<int>(line.size())};
  return Eigen::Map<const Sparse>(1, columns, line.size(), starts.data(), line.others.data(), line.values.data());
}

RatingMatrix rating_matrix(std::span<const Rating> entries, Index users, Index items, const RatingScale& scale) {
  RatingMatrix ratings{.by_user = {}, .by_item = transposed(grouped_by_user(entries, users, items)), .scale = scale};
  ratings.by_user = transposed(ratings.by_item);
  const auto values = ratings.by_user.coeffs().cast<double>();
  const double mean = average(values);
  const double spread = std::sqrt(average((values - mean).square()));
  require_moderate(spread, scale);
  ratings.mean = static_cast<float>(mean);
  if (spread > 0) ratings.spread = static_cast<float>(spread);
  return ratings;
}

RatingMatrix with_unknown_row(std::span<const Rating> entries, const Ratings& ids) {
  return rating_matrix(entries, ids.users.size() + 1, ids.items.size() + 1, ids.scale);
}

std::vector<Rating> entries_of(const RatingMatrix& ratings) {
  std::vector<Rating> entries;
  entries.reserve(static_cast<std::size_t>(ratings.size()));
  for (int user = 0; user < ratings.users(); ++user) {
    const RatedLine line = line_of(ratings.by_user, user);
    for (Index at = 0; at < line.size(); ++at) entries.push_back({user, line.others[at], line.values[at]});
  }
  return entries;
}

std::string fingerprint(const RatingMatrix& ratings) {
  std::uint32_t total = 0;
  for (const Side side : {Side::users, Side::items}) {
    for (const int row : rated_rows(ratings.lines(side))) {
      const RatedLine line = line_of(ratings.lines(side), row);
      std::uint64_t sum = line.values.size();
      for (const float value : line.values) sum += std::bit_cast<std::uint32_t>(value);
      total += static_cast<std::uint32_t>(Random(sum).bits());
    }
  }
  return format("{:08x}", total);
}

std::vector<int> rated_rows(const Sparse& lines) {
  std::vector<int> rows;
  for (int row = 0; row < lines.rows(); ++row) {
    if (line_of(lines, row).size() > 0) rows.push_back(row);
  }
  return rows;
}

Index longest_line(const Sparse& lines, Index first, Index count) {
  Index longest = 0;
  for (Index row = first; row < first + count; ++row) longest = std::max(longest, line_of(lines, row).size());
  return longest;
}

double typical_length(const Sparse& lines) {
  return static_cast<double>(lines.nonZeros()) / static_cast<double>(rated_rows(lines).size());
}

}  // namespace kindling
