#include <doctest/doctest.h>

#include "factorization/target_only.hpp"
#include "tests/engine/transfer/planted.hpp"
#include "transfer/tuning/validation.hpp"

namespace kindling {

TEST_CASE("similar items carry a user's taste for a series that factors are too few to hold") {
  constexpr int series = 200;
  constexpr int volumes = 5;
  Random random(9);
  Planted data = plant(planted_codebook(), 200, series * volumes, 0, 0, 1);
  data.hidden.clear();
  for (int user = 0; user < 200; ++user) {
    const std::vector<int> read = random.permutation(series);
    for (int chosen = 0; chosen < 15; ++chosen) {
      const double taste = 1.5 + 3 * random.uniform();
      const int unread = random.below(volumes);
      for (int volume = 0; volume < volumes; ++volume) {
        (volume == unread ? data.hidden : data.known)
            .push_back({user, read[chosen] * volumes + volume, static_cast<float>(taste + random.uniform() - 0.5)});
      }
    }
  }
  const Sparse weights = item_similarities(data.matrix());
  const Floats first_item = weights.row(0).transpose();
  CHECK(first_item.segment(1, volumes - 1).mean() > 2 * first_item.tail(weights.cols() - volumes).maxCoeff());

  const TargetOnly own = fit_target_only(data.matrix(), Purpose::keeping, 1);
  const auto error = [&](double weight) {
    return rmse_of(try_on(data.hidden, [&](int user, int item) { return own.estimate(user, item, weight); }),
                   data.scale);
  };
  CHECK(error(1) < error(0) * 0.8);
}

}  // namespace kindling
