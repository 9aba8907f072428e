#include <doctest/doctest.h>

#include "evaluation/rating_errors.hpp"
#include "factorization/row_loss.hpp"
#include "tests/engine/transfer/planted.hpp"
#include "transfer/tuning/tune_factors.hpp"

namespace kindling {
namespace {

double smooth_hinge(double z) { return z <= 0 ? 0.5 - z : (z < 1 ? (1 - z) * (1 - z) / 2 : 0); }

/// Eq. 6 or Eq. 2 term by term, in double precision, for whole ratings of 1 to 5.
double written_out_objective(const std::vector<Rating>& ratings, const Factors& model) {
  double sum = 0;
  for (const Rating& rating : ratings) {
    double score = double{model.centre} + model.users(rating.user, 0) + model.items(rating.item, 0);
    for (Index d = 1; d < model.users.cols(); ++d)
      score += double{model.users(rating.user, d)} * model.items(rating.item, d);
    if (model.settings.factorization == Factorization::pmf) sum += std::pow(rating.value - score, 2) / 2;
    for (Index a = 1; a <= model.thresholds.cols(); ++a) {
      sum += smooth_hinge((static_cast<float>(a) >= rating.value ? 1 : -1) *
                          (model.thresholds(rating.user, a - 1) - score));
    }
  }
  for (const Rows* rows : {&model.users, &model.items}) {
    for (Index at = 0; at < rows->size(); ++at) {
      sum += (at % rows->cols() == 0 ? offset_penalty : model.settings.lambda) * std::pow(double{(*rows)(at)}, 2) / 2;
    }
  }
  for (Index at = 0; at < model.thresholds.size(); ++at) {
    const double stray = double{model.thresholds(at)} - model.usual_thresholds[at % model.thresholds.cols()];
    sum += threshold_penalty(model.settings) * stray * stray / 2;
  }
  return sum;
}

TEST_CASE("both factorisations' gradients match finite differences of their equations") {
  const Planted data = plant(planted_codebook(), 9, 8, 0.7, 0.7, 1).rounded();
  for (const Factorization factorization : {Factorization::pmf, Factorization::mmmf}) {
    Factors model =
        factorise(data.matrix(), {.factorization = factorization, .factors = 3, .lambda = 0.7, .passes = 1});
    Random random(2);
    const std::array parts{&Factors::users, &Factors::items, &Factors::thresholds};
    for (const auto part : parts) {
      for (Index at = 0; at < (model.*part).size(); ++at)
        (model.*part)(at) += static_cast<float>(0.4 * random.normal());
    }
    const FactorGradient gradient = factor_gradient(data.matrix(), model);
    CHECK(gradient.objective == doctest::Approx(written_out_objective(data.known, model)).epsilon(1e-5));
    const std::array slopes{&gradient.users, &gradient.items, &gradient.thresholds};
    for (std::size_t part = 0; part < parts.size(); ++part) {
      for (Index at = 0; at < slopes.at(part)->size(); ++at) {
        const auto moved = [&](float step) {
          Factors near = model;
          (near.*parts.at(part))(at) += step;
          return written_out_objective(data.known, near);
        };
        constexpr float step = 1.0F / 1024;
        CHECK((*slopes.at(part))(at) == doctest::Approx((moved(step) - moved(-step)) / (2 * step)).epsilon(3e-3));
      }
    }
  }
}

TEST_CASE("a factorisation's objective never rises, and it ends where the gradient vanishes") {
  const Planted data = plant(planted_codebook(), 40, 30, 0.4, 0.6, 3).rounded();
  for (const Factorization factorization : {Factorization::pmf, Factorization::mmmf}) {
    for (const int factors : {3, 20, 40}) {
      const bool offsets = factors != 20;
      CAPTURE(factors);
      const Factors model = factorise(data.matrix(), {factorization, factors, 2, offsets, 150});
      for (std::size_t pass = 1; pass < model.objective.size(); ++pass)
        CHECK(model.objective[pass] <= model.objective[pass - 1] * (1 + 1e-5));
      CHECK(model.objective.back() == doctest::Approx(written_out_objective(data.known, model)).epsilon(1e-4));
      CHECK(factor_gradient(data.matrix(), model).items.cwiseAbs().maxCoeff() < 0.05);
      CHECK(model.users.col(0).isZero(0) == !offsets);
    }
  }
}

TEST_CASE("a factorisation says whether its passes were enough") {
  const RatingMatrix ratings = plant(planted_codebook(), 40, 30, 0.4, 0.6, 3).matrix();
  CHECK(factorise(ratings, {.lambda = 2, .passes = 30}).stop == StopReason::budget_spent);
  CHECK(factorise(ratings, {.lambda = 2, .passes = 2}).stop == StopReason::step_limit);
}

TEST_CASE("tuned factors complete a planted matrix, for known and for new users") {
  const Planted data = plant(planted_codebook(), 60, 40, 0.5, 0.2, 4).rounded();
  const RatingMatrix ratings = data.matrix();
  for (const Factorization factorization : {Factorization::pmf, Factorization::mmmf}) {
    FactorOptions options;
    options.method = factorization;
    const FactorFit fit = tune_and_fit_factors(ratings, options);
    CHECK(rmse_of(trials_of(fit.predictor, data.hidden), data.scale) < 0.35);
    CHECK(fit.validation->rmse < fit.validation->offsets_rmse / 2);

    const auto placed = fit.predictor.for_new_user(line_of(ratings.by_user, 7));
    CHECK((placed->ratings_of(0) - fit.predictor.ratings_of(7)).cwiseAbs().mean() < 0.06);
  }
}

TEST_CASE("MMMF bins a continuous scale and predicts its levels") {
  const Planted data = plant(planted_codebook(), 60, 40, 0.5, 0.2, 5);
  const Factors model = factorise(data.matrix(), {.factorization = Factorization::mmmf, .lambda = 2, .passes = 30});
  REQUIRE(model.thresholds.cols() == 10);
  std::vector<double> errors;
  for (const Rating& rating : data.hidden) {
    const double predicted = model.predict(rating.user, rating.item);
    CHECK(std::abs(std::remainder(predicted - 1, 0.4)) < 1e-9);
    errors.push_back(predicted - rating.value);
  }
  CHECK(root_mean_square(errors) < 0.45);
}

}  // namespace
}  // namespace kindling
