#include "coldstart/tuning/tuning.hpp"

#include <algorithm>
#include <deque>
#include <iterator>

#include "coldstart/tuning/grids.hpp"
#include "core/parallel.hpp"
#include "evaluation/tuner.hpp"

namespace kindling {
namespace {

using ParameterTuner = Tuner<Parameters, Precisions>;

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
bool beats_popularity(const Precisions& method, const std::deque<FoldScorer>& scorers) {
  Precisions popularity;
  for (const FoldScorer& scorer : scorers)
    std::ranges::copy(popularity_precisions(scorer.held_out()), std::back_inserter(popularity));
  return stands_out(paired_gain(method, popularity), 1);
}

ParameterTuner parameter_tuner(std::deque<FoldScorer>& scorers, const Parameters& start, Effort effort,
                               const Progress& progress) {
  const auto evaluate = [&scorers, effort](const Parameters& parameters, const Progress& step) {
    step.report("Tuning", 0);
    std::vector<Precisions> by_fold(scorers.size());
    parallel_for(std::ssize(scorers),
                 [&](Index fold) { by_fold[fold] = scorers[fold].precisions(parameters, effort, step); });
    Precisions all;
    for (const Precisions& own : by_fold) all.insert(all.end(), own.begin(), own.end());
    return all;
  };
  return {start, evaluate, progress};
}

/// Goes up the grid, or else down, for as long as each step gains. Only the whole way has to stand out.
void climb(ParameterTuner& tuner, Parameter parameter, const std::vector<double>& values) {
  const Index from = std::ranges::find(values, tuner.best()[parameter]) - values.begin();
  for (const Index direction : {1, -1}) {
    std::vector<Parameters> path;
    for (Index place = from + direction; place >= 0 && place < std::ssize(values); place += direction)
      path.emplace_back(tuner.best())[parameter] = values[place];
    if (tuner.consider(tuner.follow(path, gains_at_all), probably_gains)) return;
  }
}

/// A small lambda changes next to nothing, so the walk goes on until lambda clearly hurts.
Parameters try_encoder_term(ParameterTuner tuner, const std::vector<double>& lambdas) {
  for (Parameters candidate = tuner.best(); const double lambda : lambdas) {
    candidate[Parameter::lambda] = lambda;
    if (lambda == 0 || tuner.consider(candidate, repays_encoder_term)) continue;
    if (clearly_loses(tuner.score(candidate), tuner.score(tuner.best()))) break;
  }
  return tuner.best();
}

/// As the paper notes, a large lambda needs a beta to match, which no move of one setting finds.
void scan_lambda_with_beta(ParameterTuner& tuner, const ByParameter<Grid>& grids, bool beta_is_free) {
  const Parameters start = tuner.best();
  const std::vector<double>& betas = grids[Parameter::beta].values;
  for (const double lambda : grids[Parameter::lambda].values) {
    Parameters candidate = start;
    candidate[Parameter::lambda] = lambda;
    if (beta_is_free)
      candidate[Parameter::beta] =
          *std::ranges::lower_bound(betas, std::min(start[Parameter::beta] * std::max(lambda, 1.0), betas.back()));
    tuner.consider(candidate, probably_gains);
  }
}

/// Rank 0 is a valley of its own, which steps along the grid seldom leave or enter.
void try_other_end_of_rank(ParameterTuner& tuner, const ColdStartPlan& plan, const ByParameter<Grid>& grids,
                           bool beta_is_free) {
  Parameters candidate = tuner.best();
  if (!plan.is_own_form()) {
    candidate[Parameter::rank] = 0;
  } else if (candidate[Parameter::rank] == 0) {
    const std::vector<double>& ranks = grids[Parameter::rank].values;
    candidate[Parameter::rank] = ranks[(2 * ranks.size()) / 3];
    if (beta_is_free)
      candidate[Parameter::beta] = std::min(2 * candidate[Parameter::beta], grids[Parameter::beta].values.back());
  }
  tuner.consider(candidate, plan.is_own_form() ? clearly_gains : probably_gains);
}

/// Coordinate search over what `tuning` has to choose, but for the lambda of Kindling's own form.
void search_parameters(ParameterTuner& tuner, const ColdStartPlan& plan, const ByParameter<Grid>& grids,
                       const Tuning& tuning) {
  for (int round = 0; round < most_search_rounds; ++round) {
    const Parameters before = tuner.best();
    for (const Parameter parameter :
         {Parameter::beta, Parameter::rank, Parameter::attribute_weight, Parameter::tag_weight, Parameter::lambda}) {
      if (tuning.chose(parameter) && (parameter != Parameter::lambda || !plan.is_own_form()))
        climb(tuner, parameter, grids[parameter].values);
    }
    if (plan.method == ColdStartMethod::llae && round == 0) {
      const bool beta_is_free = tuning.chose(Parameter::beta);
      if (tuning.chose(Parameter::rank)) try_other_end_of_rank(tuner, plan, grids, beta_is_free);
      if (tuning.chose(Parameter::lambda) && !plan.is_own_form()) scan_lambda_with_beta(tuner, grids, beta_is_free);
    }
    if (tuner.best() == before) break;
  }
}

}  // namespace

Tuning tune_parameters(const Community& community, const ColdStartPlan& plan, const Folds& folds,
                       const Progress& progress) {
  const ByParameter<Grid> grids = grids_for(community, plan);
  Tuning tuning;
  for (const Parameter parameter : all_parameters) {
    if (grids[parameter].values.empty()) continue;
    tuning.used.push_back(parameter);
    tuning.parameters[parameter] = plan.given[parameter].value_or(grids[parameter].start);
    const bool searchable = !plan.fit.no_tune && folds.for_tuning > 0 && grids[parameter].values.size() > 1;
    if (searchable && !plan.given[parameter]) tuning.tuned.push_back(parameter);
  }
  if (tuning.tuned.empty()) return tuning;

  std::deque<FoldScorer> scorers;
  for (Index fold = 0; fold < folds.for_tuning; ++fold)
    scorers.emplace_back(hold_out(community, folds.users[fold]), plan);
  ParameterTuner tuner = parameter_tuner(scorers, tuning.parameters, Effort::search, progress);
  search_parameters(tuner, plan, grids, tuning);
  tuning.parameters = tuner.best();
  if (plan.is_own_form() && tuning.chose(Parameter::lambda)) {
    tuning.parameters =
        try_encoder_term(parameter_tuner(scorers, tuning.parameters, Effort::sketch, progress.part(0.7, 1)),
                         grids[Parameter::lambda].values);
  }

  const bool weights_given =
      std::ranges::any_of(kind_weights, [&](Parameter parameter) { return plan.given[parameter].has_value(); });
  tuning.fell_back = plan.is_own_form() && !weights_given && !plan.given[Parameter::beta] &&
                     !beats_popularity(tuner.score(tuning.parameters), scorers);
  if (!tuning.fell_back) return tuning;
  for (const Parameter parameter : kind_weights) {
    tuning.parameters[parameter] = 0;
    if (grids[parameter].values.size() == 1) tuning.tuned.push_back(parameter);
  }
  return tuning;
}

}  // namespace kindling
