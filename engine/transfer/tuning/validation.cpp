#include "transfer/tuning/validation.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "evaluation/rating_errors.hpp"
#include "factorization/offsets.hpp"

namespace kindling {

std::vector<Fold> validation_folds(const RatingMatrix& ratings) {
  if (ratings.size() < fewest_to_tune) return {};
  // This many held-out ratings are enough to tell settings apart.
  constexpr Index wanted = 2500;
  const int parts = ratings.size() > 10 * wanted ? 10 : 5;
  const Index count = std::clamp<Index>(wanted * parts / ratings.size(), 1, parts);
  const std::vector<Rating> entries = entries_of(ratings);
  std::vector<Fold> folds;
  for (int fold = 0; fold < count; ++fold) {
    RatingSplit split = split_ratings(entries, parts, fold, Random(tuning_seed));
    folds.push_back(
        {rating_matrix(split.train, ratings.users(), ratings.items(), ratings.scale), std::move(split.test)});
  }
  return folds;
}

Trials try_on(std::span<const Rating> ratings, const std::function<Estimate(int, int)>& estimate) {
  Trials trials(ratings.size());
  parallel_blocks(std::ssize(ratings), 4096, [&](Index first, Index count) {
    for (Index at = first; at < first + count; ++at) {
      trials[at] = {ratings[at].value, estimate(ratings[at].user, ratings[at].item)};
    }
  });
  return trials;
}

Trials over_folds(Index folds, const std::function<Trials(Index)>& run) {
  std::vector<Trials> by_fold(static_cast<std::size_t>(folds));
  parallel_for(folds, [&](Index fold) { by_fold[fold] = run(fold); });
  Trials all;
  for (const Trials& trials : by_fold) all.insert(all.end(), trials.begin(), trials.end());
  return all;
}

std::vector<double> errors_of(const Trials& trials, const RatingScale& scale) {
  std::vector<double> errors;
  errors.reserve(trials.size());
  for (const Trial& trial : trials) errors.push_back(scale.clamp(trial.estimate.rating()) - trial.truth);
  return errors;
}

double rmse_of(const Trials& trials, const RatingScale& scale) { return root_mean_square(errors_of(trials, scale)); }

namespace {

std::vector<double> standard_errors(const Trials& trials, const RatingScale& scale) {
  std::vector<double> sizes = errors_of(trials, scale);
  for (std::size_t at = 0; at < sizes.size(); ++at) {
    sizes[at] = std::abs(sizes[at]) / std::sqrt(std::max(trials[at].estimate.variance, 1e-30));
  }
  return sizes;
}

}  // namespace

double coverage_of(const Trials& trials, const RatingScale& scale, double width) {
  const auto inside = std::ranges::count_if(standard_errors(trials, scale), [&](double size) { return size <= width; });
  return static_cast<double>(inside) / static_cast<double>(trials.size());
}

double calibrated_width(const Trials& trials, const RatingScale& scale) {
  std::vector<double> sizes = standard_errors(trials, scale);
  std::ranges::sort(sizes);
  const double quantile = sizes[static_cast<std::size_t>(interval_coverage * static_cast<double>(sizes.size()))];
  return std::clamp(std::ceil(quantile * 100) / 100, 0.01, 100.0);
}

double rmse_without_bias(const std::vector<Fold>& folds, const ChooseAndTest& errors_after_choosing) {
  constexpr int groups = 5;
  std::vector<double> errors;
  int first = 0;
  for (const Fold& fold : folds) {
    const auto count = static_cast<int>(fold.held_out.size());
    for (int group = 0; group < groups; ++group) {
      std::vector<int> choosing;
      std::vector<int> tested;
      for (int at = 0; at < count; ++at) (at % groups == group ? tested : choosing).push_back(first + at);
      const Eigen::ArrayXd found = errors_after_choosing(choosing, tested);
      errors.insert(errors.end(), found.begin(), found.end());
    }
    first += count;
  }
  return root_mean_square(errors);
}

RatingValidation validation_of(double rmse, const std::vector<Fold>& folds) {
  const RatingScale& scale = folds.front().train.scale;
  Trials baseline = over_folds(
      std::ssize(folds), [&](Index fold) { return trials_of(fit_offsets(folds[fold].train), folds[fold].held_out); });
  RatingValidation validation{.ratings = std::ssize(baseline), .rmse = rmse, .offsets_rmse = rmse_of(baseline, scale)};
  for (Trial& trial : baseline) trial.estimate = {.mean = trial.estimate.mean};
  validation.mean_rmse = rmse_of(baseline, scale);
  return validation;
}

}  // namespace kindling
