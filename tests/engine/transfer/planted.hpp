#pragma once

#include <string>

#include "core/random.hpp"
#include "factorization/rating_matrix.hpp"

namespace kindling {

/// Ratings drawn from a known codebook, with the truth behind them.
struct Planted {
  Rows codebook;
  std::vector<int> user_kinds;
  std::vector<int> item_kinds;
  std::vector<Rating> known;
  std::vector<Rating> hidden;  ///< every other pair, with noise of its own
  RatingScale scale{1, 5, 0};

  RatingMatrix matrix() const { return rating_matrix(known, std::ssize(user_kinds), std::ssize(item_kinds), scale); }
  float cell(int user, int item) const { return codebook(user_kinds[user], item_kinds[item]); }

  /// With every rating rounded to a whole number.
  Planted rounded() const;
};

/// 3 x 4, with no two rows or columns alike or equal in their means.
Rows planted_codebook();

Planted plant(const Rows& codebook, int users, int items, double density, double noise, std::uint64_t seed);

/// A list with a header. Ids are u0, u1, ... and i0, i1, ..., and each rating is `shift + stretch * value`.
std::string ratings_csv(const std::vector<Rating>& ratings, double shift = 0, double stretch = 1);

/// Whether two labellings make the same groups.
bool same_groups(const std::vector<int>& first, const std::vector<int>& second);

}  // namespace kindling
