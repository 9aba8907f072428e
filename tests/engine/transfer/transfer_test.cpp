#include <doctest/doctest.h>

#include "tests/engine/transfer/planted.hpp"
#include "transfer/fit_transfer.hpp"

namespace kindling {
namespace {

TransferOptions planted_options(Preset preset) {
  TransferOptions options;
  options.preset = preset;
  options.no_tune = true;
  options.user_clusters = 3;
  options.item_clusters = 4;
  return options;
}

Source planted_source(const TransferOptions& options) {
  return make_source(plant(planted_codebook(), 90, 80, 0.6, 0.2, 1).rounded().matrix(), options);
}

double hidden_rmse(const Planted& data, const Source& source, const TransferOptions& options) {
  Target target(data.matrix(), 1);
  return rmse_of(trials_of(tune_and_fit_transfer(source, target, options).transfer, data.hidden), data.scale);
}

TEST_CASE("each of the paper's variants recovers a planted codebook and the target's clusters") {
  const Planted data = plant(planted_codebook(), 45, 40, 0.4, 0.2, 2);
  for (const Factorization factorization : {Factorization::pmf, Factorization::mmmf}) {
    for (const Clustering clustering : {Clustering::kmeans, Clustering::spectral}) {
      TransferOptions options = planted_options(Preset::paper);
      options.factorization = factorization;
      options.clustering = clustering;
      Target target(data.matrix(), 1);
      const HardTransfer fit = *tune_and_fit_transfer(planted_source(options), target, options).transfer.hard;
      REQUIRE(same_groups(fit.memberships.users, data.user_kinds));
      REQUIRE(same_groups(fit.memberships.items, data.item_kinds));
      for (int user = 0; user < 3; ++user) {
        for (int item = 0; item < 4; ++item)
          CHECK(std::abs(fit.estimate(user, item).rating() - data.cell(user, item)) < 0.15);
      }
    }
  }
}

TEST_CASE("hard assignment never raises Eq. 7, and reports its true value") {
  const Planted data = plant(planted_codebook(), 80, 70, 0.1, 1, 3);
  TransferOptions options = planted_options(Preset::paper);
  options.user_clusters = options.item_clusters = 9;
  Target target(data.matrix(), 1);
  const HardTransfer fit = *tune_and_fit_transfer(planted_source(options), target, options).transfer.hard;
  REQUIRE(fit.objective.size() > 2);
  CHECK(fit.stop == StopReason::converged);
  for (std::size_t pass = 1; pass < fit.objective.size(); ++pass)
    CHECK(fit.objective[pass] <= fit.objective[pass - 1] * (1 + 1e-6));
  double residual = 0;
  for (const Rating& rating : data.known) {
    residual += std::pow(
        rating.value - fit.codebook(fit.memberships.users[rating.user], fit.memberships.items[rating.item]), 2);
  }
  CHECK(fit.objective.back() == doctest::Approx(residual).epsilon(1e-4));
}

TEST_CASE("on short rows hard assignment fits as well as the true clusters") {
  Random random(3);
  const Rows codebook = Rows::NullaryExpr(6, 6, [&] { return static_cast<float>(1 + random.below(5)); });
  const Planted data = plant(codebook, 300, 150, 0.06, 0.4, 1);
  TransferOptions options = planted_options(Preset::paper);
  options.user_clusters = options.item_clusters = 6;
  Target target(data.matrix(), 1);
  const Source source = make_source(plant(codebook, 90, 90, 0.8, 0.2, 2).matrix(), options);
  double true_residual = 0;
  for (const Rating& rating : data.known)
    true_residual += std::pow(rating.value - data.cell(rating.user, rating.item), 2);
  CHECK(tune_and_fit_transfer(source, target, options).transfer.objective().back() < 1.05 * true_residual);
}

TEST_CASE("on a sparse target soft transfer beats hard assignment, and needs the true codebook") {
  const Planted data = plant(planted_codebook(), 150, 120, 0.04, 0.5, 4);
  TransferOptions soft = planted_options(Preset::standard);
  soft.method = TransferMethod::soft;
  const Source source = planted_source(soft);
  const double error = hidden_rmse(data, source, soft);
  const TransferOptions hard = planted_options(Preset::paper);
  CHECK(error < 0.8);
  CHECK(error < hidden_rmse(data, planted_source(hard), hard) * 0.95);
  CHECK(error < hidden_rmse(data, source.with_shuffled_cells(1), soft) - 0.1);

  soft.user_clusters = 20;
  soft.item_clusters = 11;
  CHECK(hidden_rmse(data, source, soft) < 0.85);
}

TEST_CASE("a weak prior lets the target correct a cell, and a strong one does not") {
  Rows changed = planted_codebook();
  changed(0, 1) = 2.5F;
  const Planted data = plant(changed, 60, 60, 0.4, 0.3, 5);
  TransferOptions options = planted_options(Preset::standard);
  options.method = TransferMethod::soft;
  const Source source = planted_source(options);
  const auto error_in_cell = [&](double strength) {
    options.strength = strength;
    Target target(data.matrix(), 1);
    return std::abs(tune_and_fit_transfer(source, target, options).transfer.estimate(0, 1).rating() - 2.5);
  };
  CHECK(error_in_cell(1) < 0.15);
  CHECK(error_in_cell(1e6) > 0.4);
}

/// Offsets and two factors, with noise that is three times as large for odd users.
Planted smooth_ratings(int users, int items, double density) {
  Random random(6);
  const auto draw = [&](int rows) {
    return Rows(Rows::NullaryExpr(rows, 3, [&] { return static_cast<float>(random.normal()); }));
  };
  const Rows p = draw(users);
  const Rows q = draw(items);
  Planted data = plant(planted_codebook(), users, items, density, 0, 7);
  data.scale = {-20, 20, 0};
  for (std::vector<Rating>* ratings : {&data.known, &data.hidden}) {
    for (auto& [user, item, value] : *ratings) {
      value = p(user, 0) + q(item, 0) + p(user, 1) * q(item, 1) + p(user, 2) * q(item, 2) +
              static_cast<float>((user % 2 == 0 ? 0.4 : 1.2) * random.normal());
    }
  }
  return data;
}

TEST_CASE("every method's intervals hold about nine in ten unseen ratings") {
  const Planted data = smooth_ratings(150, 100, 0.3);
  for (const TransferMethod method : {TransferMethod::blend, TransferMethod::soft, TransferMethod::hard}) {
    TransferOptions options;
    options.method = method;
    Target target(data.matrix(), 1);
    const TransferFit fit = tune_and_fit_transfer(planted_source(options), target, options);
    const Trials trials = trials_of(fit.transfer, data.hidden);
    CHECK(std::abs(coverage_of(trials, data.scale, fit.settings.interval_width) - interval_coverage) < 0.03);
    if (method != TransferMethod::blend) continue;

    // The noise alone is 0.89, and the source's pattern is not the target's.
    CHECK(rmse_of(trials, data.scale) < 1.05);
    CHECK(fit.settings.weights.blend < 0.4);
    std::array<double, 2> variances{};
    for (std::size_t at = 0; at < trials.size(); ++at)
      variances.at(data.hidden[at].user % 2) += trials[at].estimate.variance;
    CHECK(variances[1] > 1.4 * variances[0]);
  }
}

TEST_CASE("a user who is placed from their ratings gets what a fit gives them") {
  const Planted data = plant(planted_codebook(), 60, 60, 0.3, 0.4, 8);
  for (const TransferMethod method : {TransferMethod::blend, TransferMethod::soft, TransferMethod::hard}) {
    TransferOptions options = planted_options(Preset::standard);
    options.method = method;
    Target target(data.matrix(), 1);
    const Transfer transfer = tune_and_fit_transfer(planted_source(options), target, options).transfer;
    for (int user = 0; user < 3; ++user) {
      const auto placed = transfer.for_new_user(line_of(target.ratings().by_user, user));
      const Floats ratings = placed->ratings_of(0);
      CHECK((ratings - transfer.ratings_of(user)).cwiseAbs().mean() < 0.1);
      for (int item = 0; item < 60; item += 7)
        CHECK(ratings[item] == doctest::Approx(placed->estimate(0, item).rating()).epsilon(1e-4));
    }
  }
}

}  // namespace
}  // namespace kindling
