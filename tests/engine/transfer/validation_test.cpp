#include "transfer/tuning/validation.hpp"

#include <doctest/doctest.h>

#include "tests/engine/transfer/planted.hpp"
#include "transfer/fit_transfer.hpp"

namespace kindling {
namespace {

TEST_CASE("choosing the luckiest of many equal candidates does not flatter the reported error") {
  const std::vector<Fold> folds = validation_folds(plant(Rows{{3}}, 40, 25, 1, 1, 1).matrix());
  Random random(2);
  const Eigen::ArrayXXd errors = Eigen::ArrayXXd::NullaryExpr(1000, 300, [&] { return random.normal(); });
  std::vector<int> times_tested(1000);
  const double rmse = rmse_without_bias(folds, [&](const std::vector<int>& choosing, const std::vector<int>& tested) {
    for (const int rating : tested) {
      ++times_tested[rating];
      CHECK(std::ranges::all_of(choosing, [&](int other) { return other != rating && other / 200 == rating / 200; }));
    }
    Index luckiest = 0;
    errors(choosing, Eigen::placeholders::all).square().colwise().sum().minCoeff(&luckiest);
    return Eigen::ArrayXd(errors.col(luckiest)(tested));
  });
  CHECK(std::ranges::count(times_tested, 1) == 1000);
  CHECK(std::sqrt(errors.square().colwise().mean().minCoeff()) < 0.95);
  CHECK(rmse == doctest::Approx(1).epsilon(0.02));
}

TEST_CASE("the blend's weight is that of least squares, where the ratings leave no doubt") {
  Random random(3);
  Trials own(20'000);
  Eigen::ArrayXd transferred(std::ssize(own));
  for (Index at = 0; at < transferred.size(); ++at) {
    own[at].estimate = {.factors = random.normal(), .similar_items = random.normal()};
    transferred[at] = random.normal();
    own[at].truth = 0.7 * transferred[at] + 0.3 * own[at].estimate.factors + 0.1 * random.normal();
  }
  const Blending blending(own, {-10, 10, 0}, {{0.25, 0.6}, true, true});
  CHECK(blending.weights_for(transferred).blend == doctest::Approx(0.7).epsilon(0.01));
  CHECK(blending.similar_items() < 0.03);
}

}  // namespace
}  // namespace kindling
