#include "coldstart/comparison.hpp"

#include <algorithm>

#include "coldstart/tuning/grids.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "evaluation/user_splits.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

/// One method on one split.
struct Outcome {
  std::vector<RankingMeasures> by_user{};
  double coverage = 0;
  Tuning tuning{};
  std::vector<double> objective{};
};

Outcome run_plan(const HeldOut& split, const ColdStartPlan& plan, const Progress& progress) {
  ColdStartFit fit = tune_and_fit_cold_start(split.known, plan, progress, false);
  Outcome outcome{.by_user = std::vector<RankingMeasures>(split.likes.rows()),
                  .tuning = fit.tuning,
                  .objective = std::move(fit.objective)};
  std::vector<std::vector<int>> lists(outcome.by_user.size());
  const HeldOutRanker rank(split);
  fit.recommender.weigh(split.side, [&](Index user, const std::optional<Evidence>& evidence) {
    progress.report("Ranking for the held-out users", 1);
    const std::vector<int> ranked = rank(fit.recommender.logits(evidence));
    outcome.by_user[user] = measure_ranking(ranked, split.likes, user);
    lists[user].assign(ranked.begin(), ranked.begin() + std::min<Index>(short_list, std::ssize(ranked)));
  });
  Floats shown = Floats::Zero(split.likes.cols());
  for (const std::vector<int>& list : lists) shown(list).setOnes();
  outcome.coverage = shown.mean();
  return outcome;
}

/// Whether `plan` only fixes lambda at the 0 to which the first plan's tuning came anyway, so that it is the same fit.
bool repeats_first(const ColdStartPlan& plan, ColdStartPlan first, const Parameters& chosen) {
  first.given[Parameter::lambda] = 0;
  return plan.is_own_form() && first.is_own_form() && chosen[Parameter::lambda] == 0 && plan.given == first.given;
}

/// Past ten splits the same users come again, and a second look at a user must not narrow the interval.
Interval over_distinct(const Interval& interval, std::size_t samples, Index users) {
  return widened(interval, std::max(static_cast<double>(samples) / static_cast<double>(users), 1.0));
}

Interval as_share(const Interval& interval) {
  return {interval.value, std::max(interval.low, 0.0), std::min(interval.high, 1.0)};
}

MethodResult summarise_outcomes(const std::vector<Outcome>& outcomes, const Precisions& popularity, Index users) {
  MethodResult result;
  // A split learns from nine others.
  const double other_splits = std::min(static_cast<double>(outcomes.size() - 1) / 9, 1.0);
  for (std::size_t measure = 0; measure < result.measures.size(); ++measure) {
    std::vector<double> samples;
    for (const Outcome& outcome : outcomes) {
      for (const RankingMeasures& own : outcome.by_user) samples.push_back(own[measure]);
    }
    result.measures[measure] = as_share(over_distinct(mean_interval(samples), samples.size(), users));
    if (measure == 0)
      result.gain = over_distinct(cross_validated_gain(samples, popularity, other_splits), samples.size(), users);
  }
  std::vector<double> coverages;
  for (const Outcome& outcome : outcomes) {
    coverages.push_back(outcome.coverage);
    result.tunings.push_back(outcome.tuning);
  }
  result.coverage = as_share(mean_interval(coverages));
  return result;
}

/// mAP as one parameter moves and the others stay where each split's tuning left them.
class Sensitivity {
 public:
  Sensitivity(const Community& community, const ColdStartPlan& plan) : plan_(plan) {
    const ByParameter<Grid> grids = grids_for(community, plan);
    for (const Parameter parameter : {Parameter::lambda, Parameter::beta, Parameter::rank}) {
      const std::vector<double>& values = grids[parameter].values;
      for (std::size_t place = 0; place < values.size(); place += values.size() > 12 ? 2 : 1) {
        points_.push_back({.parameter = parameter, .x = values[place]});
      }
    }
  }

  void add_split(HeldOut split, const Parameters& chosen, const Progress& progress) {
    FoldScorer scorer(std::move(split), plan_);
    for (Index place = 0; place < std::ssize(points_); ++place) {
      Point& point = points_[place];
      Parameters parameters = chosen;
      parameters[point.parameter] = point.x;
      // After a fall back to popularity, the curves show what the side information would have done.
      if (std::ranges::all_of(kind_weights, [&](Parameter kind) { return chosen[kind] == 0; })) {
        for (const Parameter kind : kind_weights) parameters[kind] = 1;
      }
      const Effort effort = point.parameter == Parameter::lambda ? Effort::sketch : Effort::search;
      const Precisions own = scorer.precisions(parameters, effort, progress.step(place, std::ssize(points_)));
      point.precisions.insert(point.precisions.end(), own.begin(), own.end());
    }
  }

  std::vector<ColdStartCurvePoint> curves(Index users) const {
    std::vector<ColdStartCurvePoint> all;
    for (const Point& point : points_) {
      const Interval map = over_distinct(mean_interval(point.precisions), point.precisions.size(), users);
      all.push_back({.curve = std::string(name_of(point.parameter)), .x = point.x, .value = as_share(map)});
    }
    return all;
  }

 private:
  struct Point {
    Parameter parameter;
    double x;
    Precisions precisions{};
  };

  ColdStartPlan plan_;
  std::vector<Point> points_;
};

void add_convergence(const std::vector<Outcome>& outcomes, std::vector<ColdStartCurvePoint>& curves) {
  std::size_t passes = 0;
  for (const Outcome& outcome : outcomes) passes = std::max(passes, outcome.objective.size());
  for (std::size_t pass = 0; pass < passes; ++pass) {
    std::vector<double> shares;
    for (const Outcome& outcome : outcomes) {
      const std::vector<double>& objective = outcome.objective;
      if (objective.empty()) continue;
      shares.push_back(objective[0] > 0 ? objective[std::min(pass, objective.size() - 1)] / objective[0] : 1);
    }
    curves.push_back({.curve = "convergence", .x = static_cast<double>(pass + 1), .value = mean_interval(shares)});
  }
}

}  // namespace

ColdStartResults compare_cold_start(const Community& community, std::span<const ColdStartPlan> plans,
                                    const Protocol& protocol, const Progress& progress) {
  const Index users = community.likes.rows();
  if (users < 10) {
    throw DataError(
        format("Holding out a tenth of the users needs at least 10 with a like, and the data has {}.", users));
  }
  require_memory(static_cast<double>(users) / 10 * protocol.splits * ((40.0 * static_cast<double>(plans.size())) + 300),
                 "The evaluation", "Use fewer splits.");
  const Random random = Random(plans[0].fit.seed).fork(4);
  std::vector<std::vector<Outcome>> outcomes(plans.size());
  Precisions popularity;
  Sensitivity sensitivity(community, plans[0]);
  const Index steps = std::ssize(plans) + (protocol.curves ? 1 : 0);
  for (int number = 0; number < protocol.splits; ++number) {
    const Progress part = progress.step(number, protocol.splits);
    HeldOut split = hold_out(community, test_users(static_cast<int>(users), number, random));
    const Precisions baseline = popularity_precisions(split);
    popularity.insert(popularity.end(), baseline.begin(), baseline.end());
    for (Index plan = 0; plan < std::ssize(plans); ++plan) {
      const bool repeat = plan > 0 && repeats_first(plans[plan], plans[0], outcomes[0].back().tuning.parameters);
      outcomes[plan].push_back(repeat ? outcomes[0].back() : run_plan(split, plans[plan], part.step(plan, steps)));
    }
    if (protocol.curves)
      sensitivity.add_split(std::move(split), outcomes[0].back().tuning.parameters, part.step(steps - 1, steps));
  }

  ColdStartResults evaluation{.tested = std::min<Index>(std::ssize(popularity), users)};
  for (const std::vector<Outcome>& own : outcomes)
    evaluation.results.push_back(summarise_outcomes(own, popularity, users));
  if (protocol.curves) {
    evaluation.curves = sensitivity.curves(users);
    add_convergence(outcomes[0], evaluation.curves);
  }
  return evaluation;
}

}  // namespace kindling
