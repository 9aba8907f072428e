#include "transfer/tuning/tune_factors.hpp"

#include <utility>

#include "evaluation/interval.hpp"
#include "evaluation/tuner.hpp"
#include "linalg/reproducible.hpp"

namespace kindling {
namespace {

/// Lambda moves by this factor, at most this many times.
constexpr double lambda_ratio = 1.35;
constexpr int most_lambda_steps = 8;

struct FactorScore {
  Trials trials;
  Eigen::ArrayXd errors;
  Eigen::ArrayXd losses;  ///< what the method minimises: squared errors for PMF, absolute ones for MMMF
};

using FactorTuner = Tuner<FactorSettings, FactorScore>;

FactorTuner factor_tuner(const std::vector<Fold>& folds, const FactorSettings& start, const Progress& progress) {
  std::vector<Offsets> offsets;
  offsets.reserve(folds.size());
  for (const Fold& fold : folds) offsets.push_back(fit_offsets(fold.train));
  auto evaluate = [&folds, offsets = std::move(offsets)](const FactorSettings& settings, const Progress& step) {
    Trials trials = over_folds(std::ssize(folds), [&](Index fold) {
      return trials_of(FactorPredictor(factorise(folds[fold].train, settings, step), offsets[fold]),
                       folds[fold].held_out);
    });
    const std::vector<double> listed = errors_of(trials, folds.front().train.scale);
    const Eigen::ArrayXd errors = Eigen::ArrayXd::Map(listed.data(), std::ssize(listed));
    const bool squared = settings.factorization == Factorization::pmf;
    return FactorScore{std::move(trials), errors, squared ? errors.square().eval() : errors.abs().eval()};
  };
  return {start, std::move(evaluate), progress};
}

/// A gain of less than a standard error leaves the setting alone: on little data a walk would follow the noise.
bool is_gain(const Eigen::ArrayXd& gains) {
  return stands_out(mean_interval({gains.data(), static_cast<std::size_t>(gains.size())}), 1);
}

bool has_smaller_loss(const FactorScore& candidate, const FactorScore& best) {
  return is_gain(best.losses - candidate.losses);
}

std::vector<double> lambdas_from(double start, double ratio) {
  std::vector<double> lambdas{start * ratio};
  while (lambdas.size() < most_lambda_steps) lambdas.push_back(lambdas.back() * ratio);
  return lambdas;
}

/// Each setting moves up for as long as that helps, or else down.
void search_factor_settings(FactorTuner& tuner, const FactorOptions& options) {
  const auto walk_either_way = [&](auto field, const auto& up, const auto& down) {
    if (!tuner.walk(field, up, has_smaller_loss)) tuner.walk(field, down, has_smaller_loss);
  };
  const double lambda = tuner.best().lambda;
  if (!options.lambda)
    walk_either_way(&FactorSettings::lambda, lambdas_from(lambda, lambda_ratio),
                    lambdas_from(lambda, 1 / lambda_ratio));
  // With the offset, these fill the solver's lanes.
  if (!options.factors) walk_either_way(&FactorSettings::factors, std::vector{31}, std::vector{7, 2});
}

RatingValidation validate_factors(const FactorTuner::Trace& trace, const std::vector<Fold>& folds) {
  const auto errors = [&](const std::vector<int>& choosing, const std::vector<int>& tested) -> Eigen::ArrayXd {
    const auto accept = [&](const FactorScore& candidate, const FactorScore& best) {
      return is_gain(best.losses(choosing) - candidate.losses(choosing));
    };
    return FactorTuner::best_in(trace, accept).score.errors(tested);
  };
  return validation_of(rmse_without_bias(folds, errors), folds);
}

}  // namespace

Estimate FactorPredictor::estimate(int user, int item) const {
  const Estimate baseline = offsets.estimate(user, item);
  // The solver leaves a row with no ratings at exactly zero.
  if (factors.users.row(user).isZero(0) || factors.items.row(item).isZero(0)) return baseline;
  if (factors.settings.factorization == Factorization::mmmf) {
    return {.factors = factors.predict(user, item), .variance = baseline.variance};
  }
  Estimate parts{factors.centre, factors.users(user, 0), factors.items(item, 0)};
  parts.factors = factors.score(user, item) - parts.rating();
  parts.variance = baseline.variance;
  return parts;
}

Floats FactorPredictor::ratings_of(int user) const {
  return Floats::NullaryExpr(factors.items.rows(), [&](Index item) {
    return static_cast<float>(estimate(user, static_cast<int>(item)).rating());
  });
}

std::unique_ptr<RatingPredictor> FactorPredictor::for_new_user(const RatedLine& ratings) const {
  return std::make_unique<FactorPredictor>(factors.for_new_user(ratings), offsets.for_new_user(ratings));
}

FactorFit tune_and_fit_factors(const RatingMatrix& ratings, const FactorOptions& options, const Progress& progress) {
  FactorSettings settings = factor_settings(options, ratings);
  const bool open = !options.lambda || !options.factors || !options.interval_width;
  const std::vector<Fold> folds = open && !options.no_tune ? validation_folds(ratings) : std::vector<Fold>();
  const auto fitted = [&](double from) {
    return FactorFit{{factorise(ratings, settings, progress.part(from, 1)), fit_offsets(ratings)},
                     options.interval_width.value_or(normal_interval_width)};
  };
  if (folds.empty()) return fitted(0);

  const std::uint64_t seed = std::exchange(settings.seed, tuning_seed);
  FactorTuner tuner = factor_tuner(folds, settings, progress.part(0, 0.85));
  search_factor_settings(tuner, options);
  const Trials& trials = tuner.score(tuner.best()).trials;
  settings = tuner.best();
  settings.seed = seed;

  FactorFit fit = fitted(0.85);
  if (!options.lambda) fit.tuned.emplace_back("lambda");
  if (!options.factors) fit.tuned.emplace_back("factors");
  if (!options.interval_width) {
    fit.interval_width = calibrated_width(trials, ratings.scale);
    fit.tuned.emplace_back("interval-width");
  }
  fit.validation = validate_factors(tuner.trace(), folds);
  return fit;
}

}  // namespace kindling
