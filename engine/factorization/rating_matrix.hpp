#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/sparse.hpp"
#include "kindling/data.hpp"
#include "kindling/matrix.hpp"

namespace kindling {

/// The ratings of one user, or of one item.
struct RatedLine {
  std::span<const int> others;  ///< the items that the user rated, or the users who rated the item
  std::span<const float> values;

  Index size() const { return std::ssize(others); }
};

inline RatedLine line_of(const Sparse& lines, Index row) {
  const int first = lines.outerIndexPtr()[row];
  const auto size = static_cast<std::size_t>(lines.outerIndexPtr()[row + 1] - first);
  return {{lines.innerIndexPtr() + first, size}, {lines.valuePtr() + first, size}};
}

/// 1 x `columns`. The line's `others` must be in rising order.
Sparse single_line(const RatedLine& line, Index columns);

enum class Side : std::uint8_t { users, items };

/// Ratings laid out for solvers, which go through them by user and by item in turn.
struct RatingMatrix {
  Sparse by_user;  ///< users x items; a stored zero is a rating
  Sparse by_item;  ///< items x users
  RatingScale scale;
  float mean = 0;
  float spread = 1;  ///< the standard deviation, or 1 where all ratings are equal

  Index users() const { return by_user.rows(); }
  Index items() const { return by_item.rows(); }
  Index size() const { return by_user.nonZeros(); }
  const Sparse& lines(Side side) const { return side == Side::users ? by_user : by_item; }
};

/// The order of `entries` does not matter.
RatingMatrix rating_matrix(std::span<const Rating> entries, Index users, Index items, const RatingScale& scale);

/// With one more user and one more item, both without ratings. They stand for every id that a model has not met.
RatingMatrix with_unknown_row(std::span<const Rating> entries, const Ratings& ids);

/// By user, then by item.
std::vector<Rating> entries_of(const RatingMatrix& ratings);

/// Equal for the same ratings under any ids and in any order, and almost never otherwise.
std::string fingerprint(const RatingMatrix& ratings);

/// The rows that hold a rating.
std::vector<int> rated_rows(const Sparse& lines);

/// The most ratings in one of `count` rows from `first` on.
Index longest_line(const Sparse& lines, Index first, Index count);

/// The ratings a row, among the rows that hold any.
double typical_length(const Sparse& lines);

}  // namespace kindling
