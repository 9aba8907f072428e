#include "coldstart/fit.hpp"

#include <algorithm>
#include <iterator>

#include "coldstart/scoring/calibration.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "evaluation/ranking.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

/// The method as fitted without one fold's users.
struct FoldFit {
  HeldOut held_out;
  Recommender recommender;
};

FoldFit fit_fold(HeldOut held_out, const ColdStartPlan& plan, const Parameters& parameters, const Progress& progress) {
  progress.report("Validating", 0);
  Recommender recommender =
      Design(held_out.known, plan, parameters).train(parameters, Effort::search, progress).recommender;
  return {std::move(held_out), std::move(recommender)};
}

Blend calibrate(std::span<const FoldFit> fold_fits, const ColdStartPlan& plan) {
  const Random random = Random(plan.fit.seed).fork(3);
  const Blend& prior = fold_fits.front().recommender.blend;
  double users = 0;
  for (const FoldFit& fold_fit : fold_fits) users += static_cast<double>(fold_fit.held_out.likes.rows());
  // The neighbours' signals bring several times as many coefficients, which are much alike and so need more examples.
  const double examples = fold_fits.front().recommender.neighbours ? 120'000 : 10'000;
  constexpr double fewest_a_user = 10;
  std::vector<LogisticExamples> parts;
  for (const FoldFit& fold_fit : fold_fits) {
    std::ranges::move(draw_examples(fold_fit.recommender, fold_fit.held_out, std::max(examples / users, fewest_a_user),
                                    random.fork(parts.size())),
                      std::back_inserter(parts));
  }
  return prior.fitted(joined(parts, prior.coefficients.size()));
}

/// Of a nested cross-validation: the settings and the logistic step as chosen without some users, and their score on
/// those.
struct OuterFold {
  Tuning tuning{};
  Blend blend{};
  bool promising = false;  ///< the gain is so large that the users set aside will show it
  Precisions method{};
  Precisions popularity{};
};

Precisions fold_precisions(const FoldFit& fold_fit) {
  const HeldOutRanker rank(fold_fit.held_out);
  Precisions precisions(fold_fit.held_out.likes.rows());
  fold_fit.recommender.weigh(fold_fit.held_out.side, [&](Index user, const std::optional<Evidence>& evidence) {
    precisions[user] =
        measure_ranking(rank(fold_fit.recommender.logits(evidence)), fold_fit.held_out.likes, user).front();
  });
  return precisions;
}

/// Going by a fold of the logistic step. The users who are scored must have no say, or their score would be biased.
bool promises_clear_gain(const FoldFit& fold_fit) {
  // Twice the interval's margin, so that another fold of about this size seldom falls short of one.
  const Interval gain = paired_gain(fold_precisions(fold_fit), popularity_precisions(fold_fit.held_out));
  return gain.value > 2 * (gain.high - gain.value);
}

OuterFold fit_outer_fold(const Community& community, std::span<const int> users, const ColdStartPlan& plan,
                         const Progress& progress, bool scored) {
  HeldOut aside = hold_out(community, users);
  const Folds folds = plan_folds(aside.known, plan);
  OuterFold outer{.tuning = tune_parameters(aside.known, plan, folds, progress.part(0, 0.8))};
  const Progress rest = outer.tuning.tuned.empty() ? progress : progress.part(0.8, 1);

  // The logistic step uses the same folds whether or not there was tuning, so the settings alone give the same model.
  std::vector<FoldFit> fold_fits(folds.for_calibration);
  const Index steps = folds.for_calibration + (scored ? 1 : 0);
  parallel_for(folds.for_calibration, [&](Index fold) {
    fold_fits[fold] =
        fit_fold(hold_out(aside.known, folds.users[fold]), plan, outer.tuning.parameters, rest.step(fold, steps));
  });
  rest.step(folds.for_calibration - 1, steps).report("Fitting the logistic step", 1);
  outer.blend = calibrate(fold_fits, plan);
  if (!scored) return outer;
  fold_fits.front().recommender.blend = outer.blend;
  outer.promising = promises_clear_gain(fold_fits.front());

  // Each of these is as large as the whole model, so they make room for the next.
  fold_fits.clear();
  FoldFit to_score = fit_fold(std::move(aside), plan, outer.tuning.parameters, rest.step(steps - 1, steps));
  to_score.recommender.blend = outer.blend;
  outer.method = fold_precisions(to_score);
  outer.popularity = popularity_precisions(to_score.held_out);
  return outer;
}

/// One fold may be too few users to show a small gain. Where that is to be expected and fits are quick, every fold is
/// scored, each with a tuning of its own. A fit with nothing to tune is wanted at once, as while a slider moves.
bool needs_every_fold(const Community& community, const ColdStartPlan& plan, const OuterFold& first) {
  constexpr Index most_quick_users = 2500;
  constexpr Index most_quick_cells = 1'000'000;
  const Index users = community.likes.rows();
  const bool quick = !is_dear(community, plan) && !community.has_wide_table() && users <= most_quick_users &&
                     community.likes.cols() <= most_quick_cells / users;
  return quick && !first.tuning.tuned.empty() && !first.tuning.fell_back && !first.promising;
}

ValidationScore pooled_score(std::span<const OuterFold> outer_folds) {
  Precisions method;
  Precisions popularity;
  for (const OuterFold& outer : outer_folds) {
    method.insert(method.end(), outer.method.begin(), outer.method.end());
    popularity.insert(popularity.end(), outer.popularity.begin(), outer.popularity.end());
  }
  return {.users = std::ssize(method),
          .map = mean_interval(method).value,
          .popularity_map = mean_interval(popularity).value,
          .gain = cross_validated_gain(method, popularity, outer_folds.size() > 1 ? 1 : 0)};
}

/// Chooses the settings and the logistic step, and scores them. The recommender has only its blend.
ColdStartFit validate_plan(const Community& community, const ColdStartPlan& plan, const Progress& progress,
                           bool scored) {
  const std::vector<std::vector<int>> folds = scoring_folds(community, plan);
  std::vector<OuterFold> outer_folds{fit_outer_fold(community, folds.front(), plan, progress, scored)};
  ColdStartFit fit{.recommender = {.blend = outer_folds.front().blend}, .tuning = outer_folds.front().tuning};
  if (!scored) return fit;
  if (needs_every_fold(community, plan, outer_folds.front())) outer_folds.resize(folds.size());
  parallel_for(std::ssize(outer_folds) - 1, [&](Index other) {
    outer_folds[other + 1] = fit_outer_fold(community, folds[other + 1], plan, progress.part(1, 1), true);
  });
  fit.validation = pooled_score(outer_folds);
  return fit;
}

}  // namespace

ColdStartFit tune_and_fit_cold_start(const Community& community, const ColdStartPlan& plan, const Progress& progress,
                                     bool scored) {
  if (community.likes.rows() < 2) {
    throw DataError(
        format("Cold start needs at least 2 users with a like, and the data has {}.", community.likes.rows()));
  }
  const bool validated = community.likes.rows() >= least_users_to_validate;
  ColdStartFit fit = validated ? validate_plan(community, plan, progress.part(0, 0.85), scored)
                               : ColdStartFit{.tuning = tune_parameters(community, plan, {}, progress)};
  const Parameters& parameters = fit.tuning.parameters;
  progress.report("Fitting on all users", 0.85);
  Trained trained = Design(community, plan, parameters).train(parameters, Effort::final, progress.part(0.85, 1));
  if (validated) {
    trained.recommender.blend = fit.recommender.blend;
  } else if (trained.recommender.blend.plain) {
    // With nobody to hold out, a published method's scores get their scale from the known users themselves.
    const FoldFit in_sample{{community, community.side, community.likes}, trained.recommender};
    trained.recommender.blend = calibrate({&in_sample, 1}, plan);
  }
  fit.recommender = std::move(trained.recommender);
  fit.objective = std::move(trained.objective);
  fit.stop = std::max(trained.stop, fit.recommender.blend.stop);
  return fit;
}

}  // namespace kindling
