#include "coldstart/tuning/tuning.hpp"

#include <algorithm>
#include <deque>
#include <iterator>

#include "coldstart/tuning/grids.hpp"
#include "core/parallel.hpp"
#include "evaluation/tuner.hpp"

namespace kindling {
namespace {

using KnobTuner = Tuner<Knobs, Precisions>;

/// Each round moves every setting once. The search ends sooner if a round moves none.
constexpr int most_search_rounds = 3;
/// In mAP: a tenth of a point. Less does not repay the time that the encoder's term takes on large data.
constexpr double least_encoder_gain = 1e-3;

bool gains_at_all(const Precisions& candidate, const Precisions& best) {
  return paired_gain(candidate, best).value > 0;
}

/// By half a standard error of the users' scatter, so that on little data the defaults stay.
bool probably_gains(const Precisions& candidate, const Precisions& best) {
  return stands_out(paired_gain(candidate, best), 0.5);
}

/// By two standard errors: for a term that seldom helps, and so more often seems to by luck.
bool clearly_gains(const Precisions& candidate, const Precisions& best) {
  return stands_out(paired_gain(candidate, best), 2);
}

bool repays_encoder_term(const Precisions& candidate, const Precisions& best) {
  return paired_gain(candidate, best).value > least_encoder_gain && clearly_gains(candidate, best);
}

/// By one and a half standard errors. This only ends a walk, so it asks for less than a gain does.
bool clearly_loses(const Precisions& candidate, const Precisions& best) {
  return stands_out(paired_gain(best, candidate), 1.5);
}

/// By one standard error. Short of that, popularity is the safer list.
bool beats_popularity(const Precisions& method, const std::deque<Probe>& probes) {
  Precisions popularity;
  for (const Probe& probe : probes)
    std::ranges::copy(popularity_precisions(probe.held_out()), std::back_inserter(popularity));
  return stands_out(paired_gain(method, popularity), 1);
}

KnobTuner knob_tuner(std::deque<Probe>& probes, const Knobs& start, Effort effort, const Progress& progress) {
  const auto evaluate = [&probes, effort](const Knobs& knobs, const Progress& step) {
    step.report("Tuning", 0);
    std::vector<Precisions> by_fold(probes.size());
    parallel_for(std::ssize(probes), [&](Index fold) { by_fold[fold] = probes[fold].precisions(knobs, effort, step); });
    Precisions all;
    for (const Precisions& own : by_fold) all.insert(all.end(), own.begin(), own.end());
    return all;
  };
  return {start, evaluate, progress};
}

/// Goes up the grid, or else down, for as long as each step gains. Only the whole way has to stand out.
void climb(KnobTuner& tuner, Knob knob, const std::vector<double>& values) {
  const Index from = std::ranges::find(values, tuner.best()[knob]) - values.begin();
  for (const Index direction : {1, -1}) {
    std::vector<Knobs> path;
    for (Index place = from + direction; place >= 0 && place < std::ssize(values); place += direction)
      path.emplace_back(tuner.best())[knob] = values[place];
    if (tuner.consider(tuner.follow(path, gains_at_all), probably_gains)) return;
  }
}

/// A small lambda changes next to nothing, so the walk goes on until lambda clearly hurts.
Knobs try_encoder_term(KnobTuner tuner, const std::vector<double>& lambdas) {
  for (Knobs candidate = tuner.best(); const double lambda : lambdas) {
    candidate[Knob::lambda] = lambda;
    if (lambda == 0 || tuner.consider(candidate, repays_encoder_term)) continue;
    if (clearly_loses(tuner.score(candidate), tuner.score(tuner.best()))) break;
  }
  return tuner.best();
}

/// As the paper notes, a large lambda needs a beta to match, which no move of one setting finds.
void scan_lambda_with_beta(KnobTuner& tuner, const ByKnob<Grid>& grids, bool beta_is_free) {
  const Knobs start = tuner.best();
  const std::vector<double>& betas = grids[Knob::beta].values;
  for (const double lambda : grids[Knob::lambda].values) {
    Knobs candidate = start;
    candidate[Knob::lambda] = lambda;
    if (beta_is_free)
      candidate[Knob::beta] =
          *std::ranges::lower_bound(betas, std::min(start[Knob::beta] * std::max(lambda, 1.0), betas.back()));
    tuner.consider(candidate, probably_gains);
  }
}

/// Rank 0 is a valley of its own, which steps along the grid seldom leave or enter.
void try_other_end_of_rank(KnobTuner& tuner, const ColdStartPlan& plan, const ByKnob<Grid>& grids, bool beta_is_free) {
  Knobs candidate = tuner.best();
  if (!plan.is_own_form()) {
    candidate[Knob::rank] = 0;
  } else if (candidate[Knob::rank] == 0) {
    const std::vector<double>& ranks = grids[Knob::rank].values;
    candidate[Knob::rank] = ranks[(2 * ranks.size()) / 3];
    if (beta_is_free) candidate[Knob::beta] = std::min(2 * candidate[Knob::beta], grids[Knob::beta].values.back());
  }
  tuner.consider(candidate, plan.is_own_form() ? clearly_gains : probably_gains);
}

/// Coordinate search over what `tuning` has to choose, but for the lambda of Kindling's own form.
void search_knobs(KnobTuner& tuner, const ColdStartPlan& plan, const ByKnob<Grid>& grids, const Tuning& tuning) {
  for (int round = 0; round < most_search_rounds; ++round) {
    const Knobs before = tuner.best();
    for (const Knob knob : {Knob::beta, Knob::rank, Knob::attribute_weight, Knob::tag_weight, Knob::lambda}) {
      if (tuning.chose(knob) && (knob != Knob::lambda || !plan.is_own_form())) climb(tuner, knob, grids[knob].values);
    }
    if (plan.method == ColdStartMethod::llae && round == 0) {
      const bool beta_is_free = tuning.chose(Knob::beta);
      if (tuning.chose(Knob::rank)) try_other_end_of_rank(tuner, plan, grids, beta_is_free);
      if (tuning.chose(Knob::lambda) && !plan.is_own_form()) scan_lambda_with_beta(tuner, grids, beta_is_free);
    }
    if (tuner.best() == before) break;
  }
}

}  // namespace

Tuning tune_knobs(const Community& community, const ColdStartPlan& plan, const Folds& folds, const Progress& progress) {
  const ByKnob<Grid> grids = grids_for(community, plan);
  Tuning tuning;
  for (const Knob knob : all_knobs) {
    if (grids[knob].values.empty()) continue;
    tuning.used.push_back(knob);
    tuning.knobs[knob] = plan.given[knob].value_or(grids[knob].start);
    const bool searchable = !plan.fit.no_tune && folds.for_tuning > 0 && grids[knob].values.size() > 1;
    if (searchable && !plan.given[knob]) tuning.tuned.push_back(knob);
  }
  if (tuning.tuned.empty()) return tuning;

  std::deque<Probe> probes;
  for (Index fold = 0; fold < folds.for_tuning; ++fold)
    probes.emplace_back(hold_out(community, folds.users[fold]), plan);
  KnobTuner tuner = knob_tuner(probes, tuning.knobs, Effort::search, progress);
  search_knobs(tuner, plan, grids, tuning);
  tuning.knobs = tuner.best();
  if (plan.is_own_form() && tuning.chose(Knob::lambda)) {
    tuning.knobs = try_encoder_term(knob_tuner(probes, tuning.knobs, Effort::sketch, progress.part(0.7, 1)),
                                    grids[Knob::lambda].values);
  }

  const bool weights_given = std::ranges::any_of(kind_weights, [&](Knob knob) { return plan.given[knob].has_value(); });
  tuning.fell_back = plan.is_own_form() && !weights_given && !plan.given[Knob::beta] &&
                     !beats_popularity(tuner.score(tuning.knobs), probes);
  if (!tuning.fell_back) return tuning;
  for (const Knob knob : kind_weights) {
    tuning.knobs[knob] = 0;
    if (grids[knob].values.size() == 1) tuning.tuned.push_back(knob);
  }
  return tuning;
}

}  // namespace kindling
