#include "transfer/fit_factors.hpp"

#include "metrics/rating_errors.hpp"

namespace kindling {
namespace {

/// Keeps the best settings that it has been shown.
class FactorSearch {
 public:
  FactorSearch(const std::vector<Fold>& folds, const FactorSettings& start, Progress progress)
      : folds_(folds), progress_(std::move(progress)) {
    for (const Fold& fold : folds) offsets_.push_back(fit_offsets(fold.train));
    improves(start);
  }

  bool improves(const FactorSettings& settings) {
    constexpr int usual_tries = 8;
    const Progress progress = progress_.step(std::min(tries_++, usual_tries - 1), usual_tries);
    Trials tried = over_folds(std::ssize(folds_), [&](Index fold) {
      return trials_of(FactorPredictor(fit_factors(folds_[fold].train, settings, progress), offsets_[fold]),
                       folds_[fold].held_out);
    });
    const std::vector<double> errors = errors_of(tried, folds_.front().train.scale);
    const double error =
        settings.factorization == Factorization::pmf ? root_mean_square(errors) : mean_absolute(errors);
    if (!trials.empty() && error >= error_) return false;
    best = settings;
    trials = std::move(tried);
    error_ = error;
    return true;
  }

  /// Multiplies lambda by `ratio` for as long as that helps, and says whether it did.
  bool walk_lambda(double ratio) {
    int steps = 0;
    for (FactorSettings next = best; steps < 8; ++steps) {
      next.lambda *= ratio;
      if (!improves(next)) break;
    }
    return steps > 0;
  }

  FactorSettings best;
  Trials trials;

 private:
  const std::vector<Fold>& folds_;
  Progress progress_;
  std::vector<Offsets> offsets_;
  double error_ = 0;
  int tries_ = 0;
};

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
  FactorSettings settings = options.settings_for(ratings);
  const bool open = !options.lambda || !options.factors || !options.interval_width;
  const std::vector<Fold> folds =
      open && !options.fit.no_tune ? validation_folds(ratings, settings.seed) : std::vector<Fold>();
  const auto fitted = [&](double from) {
    return FactorFit{{fit_factors(ratings, settings, progress.part(from, 1)), fit_offsets(ratings)},
                     options.interval_width.value_or(normal_interval_width)};
  };
  if (folds.empty()) return fitted(0);

  FactorSearch search(folds, settings, progress.part(0, 0.85));
  std::vector<std::string> tuned;
  if (!options.lambda) {
    constexpr double ratio = 1.35;
    if (!search.walk_lambda(ratio)) search.walk_lambda(1 / ratio);
    tuned.emplace_back("lambda");
  }
  if (!options.factors) {
    for (const int factors : {31, 7, 2}) {
      FactorSettings next = search.best;
      next.factors = factors;
      if (search.improves(next) == (factors == 31)) break;
    }
    tuned.emplace_back("factors");
  }
  settings = search.best;
  FactorFit fit = fitted(0.85);
  if (!options.interval_width) {
    fit.interval_width = calibrated_width(search.trials, ratings.scale);
    tuned.emplace_back("interval-width");
  }
  fit.tuned = std::move(tuned);
  fit.validation = validation_of(search.trials, folds);
  return fit;
}

}  // namespace kindling
