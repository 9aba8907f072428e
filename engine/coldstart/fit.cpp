#include "coldstart/fit.hpp"

#include <iterator>

#include "coldstart/calibration.hpp"
#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "metrics/ranking.hpp"

namespace kindling {
namespace {

/// The method as fitted without one fold's users.
struct Rehearsal {
  HeldOut held_out;
  Recommender recommender;
};

std::vector<Rehearsal> rehearse(const Community& community, const ColdStartPlan& plan, const Knobs& knobs,
                                std::span<const std::vector<int>> folds, const Progress& progress) {
  std::vector<Rehearsal> rehearsals(folds.size());
  parallel_for(std::ssize(folds), [&](Index fold) {
    const Progress step = progress.step(fold, std::ssize(folds));
    step.report("Validating", 0);
    Rehearsal& own = rehearsals[fold];
    own.held_out = hold_out(community, folds[fold]);
    own.recommender = Design(own.held_out.known, plan, knobs).train(knobs, Effort::search, step).recommender;
  });
  return rehearsals;
}

Blend calibrate(std::span<const Rehearsal> rehearsals, const Random& random) {
  const Blend& prior = rehearsals.front().recommender.blend;
  double users = 0;
  for (const Rehearsal& rehearsal : rehearsals) users += static_cast<double>(rehearsal.held_out.likes.rows());
  const double examples = rehearsals.front().recommender.neighbours ? 120'000 : 10'000;
  std::vector<LogisticExamples> parts;
  for (const Rehearsal& rehearsal : rehearsals) {
    std::ranges::move(draw_examples(rehearsal.recommender, rehearsal.held_out, std::max(examples / users, 10.0),
                                    random.fork(parts.size())),
                      std::back_inserter(parts));
  }
  return prior.fitted(joined(parts, prior.coefficients.size()));
}

ValidationScore score_rehearsals(std::span<const Rehearsal> rehearsals) {
  Precisions method;
  Precisions popularity;
  for (const Rehearsal& rehearsal : rehearsals) {
    const Precisions baseline = popularity_precisions(rehearsal.held_out);
    const std::size_t first = method.size();
    popularity.insert(popularity.end(), baseline.begin(), baseline.end());
    method.resize(popularity.size());
    rehearsal.recommender.weigh(rehearsal.held_out.side, [&](Index user, const std::optional<Evidence>& evidence) {
      const std::vector<int> ranked = top_items(rehearsal.recommender.logits(evidence), ranking_depth);
      method[first + user] = measure_ranking(ranked, rehearsal.held_out.likes, user).front();
    });
  }
  return {.users = std::ssize(method),
          .map = mean_interval(method).value,
          .popularity_map = mean_interval(popularity).value,
          .gain = paired_gain(method, popularity)};
}

}  // namespace

ColdStartFit fit_cold_start(const Community& community, const ColdStartPlan& plan, const Progress& progress,
                            bool scored) {
  if (community.likes.rows() < 2) {
    throw DataError(
        format("Cold start needs at least 2 users with a like, and the data has {}.", community.likes.rows()));
  }
  const Folds folds = plan_folds(community, plan);
  const Random random = Random(plan.fit.seed).fork(3);
  ColdStartFit fit{.tuning = tune_knobs(community, plan, folds, progress.part(0, 0.7))};
  const Knobs& knobs = fit.tuning.knobs;
  const bool tuned = !fit.tuning.tuned.empty();
  const Progress rest = tuned ? progress.part(0.7, 1) : progress;

  // The logistic step uses the same folds whether or not there was tuning, so the settings alone give the same model.
  std::optional<Blend> blend;
  if (folds.for_calibration > 0) {
    const Index count = std::max(folds.for_calibration, tuned && scored ? folds.for_tuning : 0);
    std::vector<Rehearsal> rehearsals =
        rehearse(community, plan, knobs, std::span(folds.users).first(count), rest.part(0, 0.45));
    rest.report("Fitting the logistic step", 0.45);
    blend = calibrate(std::span(rehearsals).first(folds.for_calibration), random);
    for (Rehearsal& rehearsal : rehearsals) rehearsal.recommender.blend = *blend;
    if (scored) fit.validation = score_rehearsals(rehearsals);
  }

  rest.report("Fitting on all users", 0.55);
  Trained trained = Design(community, plan, knobs).train(knobs, Effort::final, rest.part(0.55, 1));
  fit.recommender = std::move(trained.recommender);
  fit.objective = std::move(trained.objective);
  if (!blend && fit.recommender.blend.plain) {
    // With nobody to hold out, a published method's scores get their scale from the known users themselves.
    const Rehearsal in_sample{{community, community.side, community.likes}, fit.recommender};
    blend = calibrate({&in_sample, 1}, random);
  }
  if (blend) fit.recommender.blend = *blend;
  return fit;
}

}  // namespace kindling
