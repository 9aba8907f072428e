#include "codebook/beliefs.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cmath>

namespace kindling {

TEST_CASE("beliefs are the exact posterior where the ratings form a tree") {
  const std::vector<Rating> entries{{0, 0, 1}, {0, 1, -0.5F}, {1, 1, 0.25F}, {1, 2, -1}};
  const RatingMatrix ratings = rating_matrix(entries, 2, 3, {-1, 1, 0});
  const CellModel cells{Rows{{1, -1, 0}, {-0.5F, 0.5F, 0.2F}}, Rows{{0.5F, 1, 0.7F}, {0.8F, 0.6F, 1}}};
  const Floats user_shares{{0.3F, 0.7F}};
  const Floats item_shares{{0.2F, 0.5F, 0.3F}};
  Beliefs beliefs(ratings, user_shares, 3, Random(1));
  CellStatistics statistics;
  for (int pass = 0; pass < 5; ++pass)
    statistics = beliefs.update(ratings.by_user.coeffs(), cells, user_shares, item_shares);

  Rows users = Rows::Zero(2, 2);
  Rows sums = Rows::Zero(2, 3);
  for (int code = 0; code < 4 * 27; ++code) {
    const std::array k{code % 2, code / 2 % 2};
    const std::array l{code / 4 % 3, code / 12 % 3, code / 36};
    float chance = user_shares[k[0]] * user_shares[k[1]] * item_shares[l[0]] * item_shares[l[1]] * item_shares[l[2]];
    for (const auto& [user, item, value] : entries) {
      const float variance = cells.variances(k.at(user), l.at(item));
      const float gap = value - cells.means(k.at(user), l.at(item));
      chance *= std::exp(-gap * gap / variance / 2) / std::sqrt(variance);
    }
    for (int user = 0; user < 2; ++user) users(user, k.at(user)) += chance;
    for (const auto& [user, item, value] : entries) sums(k.at(user), l.at(item)) += chance * value;
  }
  const float evidence = users.row(0).sum();
  CHECK((beliefs.memberships(Side::users) - users / evidence).cwiseAbs().maxCoeff() < 0.003);
  CHECK((statistics.sums - sums / evidence).cwiseAbs().maxCoeff() < 0.003);
}

}  // namespace kindling
