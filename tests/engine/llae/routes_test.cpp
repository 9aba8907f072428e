#include <doctest/doctest.h>

#include <array>

#include "core/parallel.hpp"
#include "linalg/sparse_rows.hpp"
#include "llae/llae.hpp"
#include "llae/wide_table_llae.hpp"
#include "oracle.hpp"

namespace kindling::testing {
namespace {

constexpr std::array every_route{Route::dense, Route::few_attributes, Route::few_items, Route::few_users,
                                 Route::leading_items};

Sparse coin_flips(Index rows, Index columns, double share, Random random) {
  return sparse_rows(rows, columns, [&](Index /*row*/, const auto& add) {
    for (Index column = 0; column < columns; ++column) add(column, random.uniform() < share ? 1 : 0);
  });
}

/// Two categories, so that the columns of each add up to the same vector and SS' is singular.
Sparse one_hot_pairs(Index users) {
  return sparse_rows(users, 5, [](Index user, const auto& add) {
    add(user % 2, 1);
    add(2 + (user % 3), 1);
  });
}

struct RouteProblem {
  LlaeData data;
  LlaeOracle oracle;
};

RouteProblem route_problem(const Sparse& attributes, Index items, bool centre) {
  const Sparse likes = coin_flips(attributes.rows(), items, 0.4, Random(items));
  const Sparse damaged = corrupted(likes, 0.25, Random(5));
  const auto in_columns = [](const Sparse& rows, bool centred) {
    Matrix columns = Rows(rows).cast<double>().transpose();
    if (centred) columns.colwise() -= Vector(columns.rowwise().mean());
    return columns;
  };
  return {.data = {.s = {attributes, false}, .x = {likes, centre}, .xc = {damaged, centre}},
          .oracle = {in_columns(attributes, false), in_columns(likes, centre), in_columns(damaged, centre)}};
}

Matrix multiplied_out(const Weights& weights, Index attributes) {
  const Sparse identity = sparse_rows(attributes, attributes, [](Index row, const auto& add) { add(row, 1); });
  return weights.decode(identity).cast<double>();
}

}  // namespace

TEST_CASE("every route solves the Kronecker system and leaves no slope") {
  const std::array problems{route_problem(coin_flips(30, 4, 0.5, Random(1)), 6, true),
                            route_problem(one_hot_pairs(24), 5, false),                  // singular SS'
                            route_problem(coin_flips(4, 6, 0.5, Random(2)), 6, false)};  // both sides singular
  for (const RouteProblem& problem : problems) {
    Llae llae(problem.data);
    for (const LlaeSettings settings :
         {LlaeSettings{}, {0.5, 0, 0}, {0, 3, 0}, {0, 6, 2, 2}, {0.3, 4, 2}, {2, 20, 1, 1}}) {
      for (const Route route : every_route) {
        INFO("users ", problem.data.s.rows(), ", route ", static_cast<int>(route), ", lambda ", settings.lambda,
             ", beta ", settings.beta);
        const LinearFit fit = llae.solve_by(route, settings, {.most_passes = 200, .tolerance = 0});
        const Matrix w = multiplied_out(fit.weights, problem.data.s.cols());
        CHECK((w - problem.oracle.kronecker_solve(w, settings)).norm() < 2e-3 * w.norm());
        CHECK(problem.oracle.steepest_slope(w, settings) < 0.03);
        CHECK(fit.objective.back() == doctest::Approx(problem.oracle.objective(w, settings)).epsilon(1e-4));
      }
    }
  }
}

TEST_CASE("the route for wide tables solves the same system, from either side") {
  for (const Sparse& attributes : {coin_flips(30, 4, 0.5, Random(1)), coin_flips(7, 9, 0.5, Random(2))}) {
    const RouteProblem problem = route_problem(attributes, 6, true);
    WideTableLlae llae(attributes, problem.data.x.by_row());
    for (const LlaeSettings settings : {LlaeSettings{0, 3, 0, 1}, {0, 6, 2, 2}}) {
      const LinearFit fit = llae.solve(settings, Effort::final, {});
      const Matrix w = multiplied_out(fit.weights, attributes.cols());
      CHECK((w - problem.oracle.kronecker_solve(w, settings)).norm() < 2e-3 * w.norm());
      CHECK(fit.objective.back() == doctest::Approx(problem.oracle.objective(w, settings)).epsilon(1e-4));
    }
  }
}

TEST_CASE("on every route the objective of W falls from pass to pass") {
  const RouteProblem problem = route_problem(coin_flips(25, 7, 0.4, Random(3)), 9, false);
  const LlaeSettings settings{.lambda = 0.4, .beta = 60, .rank = 2};
  Llae llae(problem.data);
  for (const Route route : every_route) {
    CAPTURE(static_cast<int>(route));
    std::vector<double> objectives;
    for (int passes = 1; passes <= 6; ++passes) {
      const LinearFit fit = llae.solve_by(route, settings, {.most_passes = passes, .tolerance = 0});
      objectives.push_back(problem.oracle.objective(multiplied_out(fit.weights, 7), settings));
      if (passes > 1) CHECK(objectives[passes - 1] <= objectives[passes - 2] * (1 + 1e-6));
    }
    CHECK(objectives.back() < 0.99 * objectives.front());
  }
}

TEST_CASE("every route says whether its passes converged") {
  const RouteProblem problem = route_problem(coin_flips(25, 7, 0.4, Random(3)), 9, false);
  const LlaeSettings settings{.lambda = 0.4, .beta = 60, .rank = 2};
  Llae llae(problem.data);
  for (const Route route : every_route) {
    CAPTURE(static_cast<int>(route));
    CHECK(llae.solve_by(route, settings, {}).stop <= StopReason::stalled);
    CHECK(llae.solve_by(route, settings, {.most_passes = 2}).stop == StopReason::step_limit);
    CHECK(llae.solve_by(route, {.beta = 60}, {.most_passes = 1}).stop == StopReason::converged);
  }
}

TEST_CASE("the routes agree on a problem wider than a panel, whatever the thread count") {
  const RouteProblem problem = route_problem(coin_flips(90, 37, 0.2, Random(4)), 53, true);
  for (const LlaeSettings settings : {LlaeSettings{0, 9, 3, 3}, {0.05, 9, 3, 3}}) {
    const double best = Llae(problem.data).solve_by(Route::dense, settings, {200, 1e-9}).objective.back();
    for (const Route route : every_route) {
      CAPTURE(static_cast<int>(route));
      const Matrix w = multiplied_out(Llae(problem.data).solve_by(route, settings, {}).weights, 37);
      CHECK(problem.oracle.objective(w, settings) == doctest::Approx(best).epsilon(1e-4));
      const ThreadLimit one(1);
      CHECK((w - multiplied_out(Llae(problem.data).solve_by(route, settings, {}).weights, 37)).norm() == 0);
    }
  }
}

TEST_CASE("the leading directions are exact for few users of many items, and widen for a high rank") {
  const auto check = [](const RouteProblem& problem, const LlaeSettings& settings) {
    Llae llae(problem.data);
    const Matrix exact = multiplied_out(llae.solve_by(Route::few_users, settings, {}).weights, problem.data.s.cols());
    const Matrix w = multiplied_out(llae.solve_by(Route::leading_items, settings, {}).weights, problem.data.s.cols());
    CHECK((w - exact).norm() < 0.01 * exact.norm());
  };
  check(route_problem(coin_flips(20, 30, 0.3, Random(8)), 150, true), {0, 6, 2, 2});
  check(route_problem(coin_flips(145, 140, 0.1, Random(9)), 150, true), {0, 6, 130, 2});
}

TEST_CASE("factored weights encode by the transpose of what they decode by, and know their singular values") {
  const RouteProblem problem = route_problem(coin_flips(12, 20, 0.3, Random(6)), 15, true);
  const Weights weights = Llae(problem.data).solve_by(Route::few_users, {0, 6, 2, 2}, {}).weights;
  const Matrix w = multiplied_out(weights, 20);
  CHECK((Matrix(weights.encode(Rows::Identity(15, 15), 20).cast<double>().transpose()) - w).norm() < 1e-5);
  CHECK((weights.singular_values(20, 8) - singular_values(w).head(8)).norm() < 1e-4);
}

TEST_CASE("the route follows the shape") {
  CHECK(pick_route(1'000, 25, 40) == Route::dense);
  CHECK(pick_route(1'000, 30, 20'000) == Route::few_attributes);
  CHECK(pick_route(1'000'000, 1'000'000, 50) == Route::few_items);
  CHECK(pick_route(2'000, 12'000, 18'000) == Route::few_users);
  CHECK(pick_route(2'000, 12'000, 18'000, true) == Route::leading_items);
  CHECK(pick_route(50'000, 50'000, 18'000) == Route::leading_items);
}

TEST_CASE("corruption hides the stated share of the likes") {
  const Sparse likes = coin_flips(200, 100, 0.5, Random(7));
  const Rows kept = corrupted(likes, 0.1, Random(8));
  CHECK((Rows(likes) - kept).minCoeff() == 0);
  CHECK(kept.sum() / static_cast<float>(likes.nonZeros()) == doctest::Approx(0.9).epsilon(0.01));
}

}  // namespace kindling::testing
