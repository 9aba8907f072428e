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
struct Rehearsal {
  HeldOut held_out;
  Recommender recommender;
};

Rehearsal rehearse(HeldOut held_out, const ColdStartPlan& plan, const Knobs& knobs, const Progress& progress) {
  progress.report("Validating", 0);
  Recommender recommender = Design(held_out.known, plan, knobs).train(knobs, Effort::search, progress).recommender;
  return {std::move(held_out), std::move(recommender)};
}

Blend calibrate(std::span<const Rehearsal> rehearsals, const ColdStartPlan& plan) {
  const Random random = Random(plan.fit.seed).fork(3);
  const Blend& prior = rehearsals.front().recommender.blend;
  double users = 0;
  for (const Rehearsal& rehearsal : rehearsals) users += static_cast<double>(rehearsal.held_out.likes.rows());
  // The neighbours' signals bring several times as many coefficients, which are much alike and so need more examples.
  const double examples = rehearsals.front().recommender.neighbours ? 120'000 : 10'000;
  constexpr double fewest_a_user = 10;
  std::vector<LogisticExamples> parts;
  for (const Rehearsal& rehearsal : rehearsals) {
    std::ranges::move(draw_examples(rehearsal.recommender, rehearsal.held_out,
                                    std::max(examples / users, fewest_a_user), random.fork(parts.size())),
                      std::back_inserter(parts));
  }
  return prior.fitted(joined(parts, prior.coefficients.size()));
}

/// The settings and the logistic step as chosen without some users, and how they then did on those.
struct Trial {
  Tuning tuning{};
  Blend blend{};
  bool promising = false;  ///< the gain is so large that the users set aside will show it
  Precisions method{};
  Precisions popularity{};
};

Precisions rehearsal_precisions(const Rehearsal& rehearsal) {
  const HeldOutRanker rank(rehearsal.held_out);
  Precisions precisions(rehearsal.held_out.likes.rows());
  rehearsal.recommender.weigh(rehearsal.held_out.side, [&](Index user, const std::optional<Evidence>& evidence) {
    precisions[user] =
        measure_ranking(rank(rehearsal.recommender.logits(evidence)), rehearsal.held_out.likes, user).front();
  });
  return precisions;
}

/// Going by a fold of the logistic step. The users who are scored must have no say, or their score would be biased.
bool promises_clear_gain(const Rehearsal& rehearsal) {
  // Twice the interval's margin, so that another fold of about this size seldom falls short of one.
  const Interval gain = paired_gain(rehearsal_precisions(rehearsal), popularity_precisions(rehearsal.held_out));
  return gain.value > 2 * (gain.high - gain.value);
}

Trial try_without(const Community& community, std::span<const int> users, const ColdStartPlan& plan,
                  const Progress& progress, bool scored) {
  const HeldOut aside = hold_out(community, users);
  const Folds folds = plan_folds(aside.known, plan);
  Trial trial{.tuning = tune_knobs(aside.known, plan, folds, progress.part(0, 0.8))};
  const Progress rest = trial.tuning.tuned.empty() ? progress : progress.part(0.8, 1);

  // The logistic step uses the same folds whether or not there was tuning, so the settings alone give the same model.
  std::vector<Rehearsal> rehearsals(folds.for_calibration + (scored ? 1 : 0));
  parallel_for(std::ssize(rehearsals), [&](Index fold) {
    rehearsals[fold] = rehearse(fold < folds.for_calibration ? hold_out(aside.known, folds.users[fold]) : aside, plan,
                                trial.tuning.knobs, rest.step(fold, std::ssize(rehearsals)));
  });
  rest.report("Fitting the logistic step", 1);
  trial.blend = calibrate(std::span(rehearsals).first(folds.for_calibration), plan);
  if (!scored) return trial;
  for (Rehearsal& rehearsal : rehearsals) rehearsal.recommender.blend = trial.blend;
  trial.promising = promises_clear_gain(rehearsals.front());
  trial.method = rehearsal_precisions(rehearsals.back());
  trial.popularity = popularity_precisions(aside);
  return trial;
}

/// One fold may be too few users to show a small gain. Where that is to be expected and fits are quick, every fold is
/// scored, each by a trial of its own. A fit with nothing to tune is wanted at once, as while a slider moves.
bool needs_every_fold(const Community& community, const ColdStartPlan& plan, const Trial& first) {
  constexpr Index most_quick_users = 2500;
  constexpr Index most_quick_cells = 1'000'000;
  const Index users = community.likes.rows();
  const bool quick = !is_dear(community, plan) && !community.has_wide_table() && users <= most_quick_users &&
                     community.likes.cols() <= most_quick_cells / users;
  return quick && !first.tuning.tuned.empty() && !first.tuning.fell_back && !first.promising;
}

ValidationScore pooled_score(std::span<const Trial> trials) {
  Precisions method;
  Precisions popularity;
  for (const Trial& trial : trials) {
    method.insert(method.end(), trial.method.begin(), trial.method.end());
    popularity.insert(popularity.end(), trial.popularity.begin(), trial.popularity.end());
  }
  return {.users = std::ssize(method),
          .map = mean_interval(method).value,
          .popularity_map = mean_interval(popularity).value,
          .gain = cross_validated_gain(method, popularity, trials.size() > 1 ? 1 : 0)};
}

/// Chooses the settings and the logistic step, and scores them. The recommender has only its blend.
ColdStartFit validate_plan(const Community& community, const ColdStartPlan& plan, const Progress& progress,
                           bool scored) {
  const std::vector<std::vector<int>> folds = scoring_folds(community, plan);
  std::vector<Trial> trials{try_without(community, folds.front(), plan, progress, scored)};
  ColdStartFit fit{.recommender = {.blend = trials.front().blend}, .tuning = trials.front().tuning};
  if (!scored) return fit;
  if (needs_every_fold(community, plan, trials.front())) trials.resize(folds.size());
  parallel_for(std::ssize(trials) - 1, [&](Index other) {
    trials[other + 1] = try_without(community, folds[other + 1], plan, progress.part(1, 1), true);
  });
  fit.validation = pooled_score(trials);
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
                               : ColdStartFit{.tuning = tune_knobs(community, plan, {}, progress)};
  const Knobs& knobs = fit.tuning.knobs;
  progress.report("Fitting on all users", 0.85);
  Trained trained = Design(community, plan, knobs).train(knobs, Effort::final, progress.part(0.85, 1));
  if (validated) {
    trained.recommender.blend = fit.recommender.blend;
  } else if (trained.recommender.blend.plain) {
    // With nobody to hold out, a published method's scores get their scale from the known users themselves.
    const Rehearsal in_sample{{community, community.side, community.likes}, trained.recommender};
    trained.recommender.blend = calibrate({&in_sample, 1}, plan);
  }
  fit.recommender = std::move(trained.recommender);
  fit.objective = std::move(trained.objective);
  fit.stop = std::max(trained.stop, fit.recommender.blend.stop);
  return fit;
}

}  // namespace kindling
