#include "llae/dense_llae.hpp"

#include <doctest/doctest.h>

#include "core/random.hpp"
#include "linalg/products.hpp"
#include "oracle.hpp"

namespace kindling::testing {
namespace {

LlaeOracle gaussian_problem(Index attributes, Index items, Index users) {
  Random random(attributes + (31 * items));
  LlaeOracle problem{.s = Matrix(attributes, users), .x = Matrix(items, users), .xc = {}};
  for (double& value : problem.s.reshaped()) value = random.normal();
  for (double& value : problem.x.reshaped()) value = random.normal();
  problem.xc = problem.x;
  for (double& value : problem.xc.reshaped()) value *= random.uniform() < 0.1 ? 0 : 1;
  return problem;
}

DenseLlae dense_route(const LlaeOracle& problem) {
  return DenseLlae({.ss = row_products(problem.s, problem.s),
                    .sx = row_products(problem.s, problem.x),
                    .sxc = row_products(problem.s, problem.xc),
                    .xcxc = row_products(problem.xc, problem.xc),
                    .xx = problem.x.squaredNorm()});
}

}  // namespace

TEST_CASE("LLAE from moments solves the Kronecker system and has no slope, also with fewer users than attributes") {
  for (const LlaeOracle& problem :
       {gaussian_problem(4, 6, 20), gaussian_problem(6, 4, 20), gaussian_problem(5, 6, 4)}) {
    const DenseLlae route = dense_route(problem);
    for (const LlaeSettings settings :
         {LlaeSettings{}, {0.5, 0, 0}, {0, 3, 0}, {0, 30, 2}, {0.7, 5, 2}, {20, 1000, 1}, {0.1, 4, 2, 1}, {1, 5, 9}}) {
      CAPTURE(settings.lambda);
      CAPTURE(settings.beta);
      const LlaeSolution solution = route.solve(settings, {.most_passes = 500, .tolerance = 0});
      CHECK((solution.weights - problem.kronecker_solve(solution.weights, settings)).norm() < 1e-5);
      CHECK(problem.steepest_slope(solution.weights, settings) < 1e-3);
      CHECK(solution.objective.back() == doctest::Approx(problem.objective(solution.weights, settings)));
    }
  }
}

TEST_CASE("a large beta does not slow LLAE down") {
  const LlaeOracle problem = gaussian_problem(6, 9, 30);
  const LlaeSettings settings{.lambda = 0.3, .beta = 1e6, .rank = 2};
  const DenseLlae route = dense_route(problem);
  const LlaeSolution early = route.solve(settings, {.most_passes = 15, .tolerance = 0});
  const LlaeSolution late = route.solve(settings, {.most_passes = 500, .tolerance = 0});
  CHECK(problem.objective(early.weights, settings) == doctest::Approx(late.objective.back()).epsilon(1e-4));
  CHECK(singular_values(late.weights)[2] < 1e-3 * singular_values(late.weights)[1]);
}

}  // namespace kindling::testing
