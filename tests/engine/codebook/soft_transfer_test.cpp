#include "codebook/soft_transfer.hpp"

#include <doctest/doctest.h>

namespace kindling {

TEST_CASE("soft transfer says when a pattern was still emerging at its last pass") {
  // Every cluster has the same mean, so on short rows the pattern spreads slowly from the even start.
  constexpr int kinds = 6;
  const Rows cells = Rows::NullaryExpr(
      kinds, kinds, [](Index k, Index l) { return (static_cast<float>((k + l) % kinds) - 2.5F) / 1.7F; });
  const Floats shares = Floats::Constant(kinds, 1.0F / kinds);
  const Codebook codebook{cells, cells, Rows::Constant(kinds, kinds, 0.05F), shares, shares, {-3, 3, 0}};
  const auto fitted = [&](int a_row) {
    const int rows = 25'000 / a_row;
    Random random(2);
    std::vector<Rating> entries;
    for (int user = 0; user < rows; ++user) {
      for (int at = 0; at < a_row; ++at) {
        const int item = (at * (rows / a_row)) + random.below(rows / a_row);
        entries.push_back({user, item, cells(user % kinds, item % kinds) + static_cast<float>(0.2 * random.normal())});
      }
    }
    return fit_soft_transfer(rating_matrix(entries, rows, rows, codebook.scale), codebook, {});
  };
  const SoftTransfer long_rows = fitted(25);
  CHECK(has_converged(long_rows.stop));
  const SoftTransfer short_rows = fitted(4);
  CHECK(short_rows.objective.back() > 2 * long_rows.objective.back());
  CHECK(short_rows.stop == StopReason::step_limit);
}

}  // namespace kindling
