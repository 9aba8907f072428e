#include <algorithm>

#include "coldstart/comparison.hpp"
#include "coldstart/model/assemble.hpp"
#include "coldstart/model/options.hpp"
#include "core/results.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

struct Contender {
  std::string name;
  MethodRole role;
  ColdStartPlan plan;
};

/// The entries of `against`, which may also be separated by commas.
std::vector<std::string> rivals_named(const std::vector<std::string>& against) {
  constexpr auto methods = spellings(ColdStartMethod{});
  std::vector<std::string> valid(methods.begin(), methods.end());
  valid.insert(valid.end(), {"baselines", "ablations"});
  std::vector<std::string> names;
  for (const std::string& text : against) {
    for (const std::string_view name : split_at(text, ",")) {
      if (std::ranges::find(valid, name) == valid.end())
        throw UsageError(format("{} cannot be '{}'. It takes {}.", mention("against"), name, listed(valid)));
      names.emplace_back(name);
    }
  }
  return names;
}

std::vector<Contender> ablations_of(const ColdStartPlan& main) {
  std::vector<Contender> ablations{{"llae, no rank term", MethodRole::ablation, main},
                                   {"llae, no encoder term", MethodRole::ablation, main}};
  // In Kindling's own form beta is also the ridge penalty, without which the comparison would be too easy.
  ablations[0].plan.given[Parameter::rank] = 0;
  ablations[1].plan.given[Parameter::lambda] = 0;
  if (main.is_own_form()) return ablations;
  ablations[0].plan.given[Parameter::beta] = 0;
  // The reconstruction is the decoder's term, which counts for nothing beside so large a lambda.
  constexpr double overwhelming_lambda = 1e6;
  ablations.push_back({"llae, no reconstruction", MethodRole::ablation, main});
  ablations.back().plan.given[Parameter::lambda] = overwhelming_lambda;
  return ablations;
}

/// The method asked for comes first. Settings that were given are its own; the other methods tune theirs.
std::vector<Contender> contenders_for(const ColdStartPlan& main, const std::vector<std::string>& rivals) {
  const auto wanted = [&](std::string_view name) {
    return rivals.empty() || std::ranges::find(rivals, name) != rivals.end();
  };
  const auto contender = [](const ColdStartPlan& plan) -> Contender {
    return {name_of(plan.method), plan.method == ColdStartMethod::llae ? MethodRole::kindling : MethodRole::baseline,
            plan};
  };
  std::vector<Contender> contenders;
  if (main.method == ColdStartMethod::llae && wanted("ablations")) contenders = ablations_of(main);
  contenders.insert(contenders.begin(), contender(main));
  for (std::size_t number = 0; number < spellings(main.method).size(); ++number) {
    const auto method = static_cast<ColdStartMethod>(number);
    const bool asked = method == ColdStartMethod::popularity || wanted(name_of(method)) ||
                       (method != ColdStartMethod::llae && wanted("baselines"));
    if (asked && method != main.method)
      contenders.push_back(contender({.fit = main.fit,
                                      .method = method,
                                      .corruption = main.corruption,
                                      .keep_rare_values = main.keep_rare_values}));
  }
  return contenders;
}

void add_method(const Contender& contender, const MethodResult& result, std::optional<double> min_rating,
                ColdStartEvaluation& evaluation) {
  MethodScores scores{contender.name, contender.role};
  for (const Interval& measure : result.measures) scores.measures.push_back(in_percent(measure));
  scores.measures.push_back(in_percent(result.coverage));
  evaluation.methods.push_back(std::move(scores));
  MethodSettings chosen{contender.name};
  for (const Tuning& tuning : result.tunings)
    chosen.settings.push_back(tuned_options(contender.plan, tuning, min_rating));
  evaluation.settings_by_split.push_back(std::move(chosen));
}

}  // namespace

ColdStartEvaluation evaluate_coldstart(const Likes& likes, SideInformation side, const ColdStartOptions& options,
                                       const ColdStartProtocol& protocol, const Progress& progress) {
  check_options(protocol);
  const std::vector<Contender> contenders = contenders_for(plan_of(options), rivals_named(protocol.against));
  std::vector<ColdStartPlan> plans;
  plans.reserve(contenders.size());
  for (const Contender& contender : contenders) plans.push_back(contender.plan);

  ColdStartEvaluation evaluation{{.kind = std::string(ColdStartModel::kind_name),
                                  .measures = {ranking_measure_names.begin(), ranking_measure_names.end()},
                                  .splits = protocol.splits,
                                  .curves = std::vector<CurvePoint>()}};
  evaluation.measures.emplace_back("coverage_10");
  const ColdStartData data = assemble(likes, std::move(side), plans.front(), evaluation.notes);
  const ColdStartResults found =
      compare_cold_start(data.community, plans, {.splits = protocol.splits, .curves = !protocol.no_curves}, progress);
  evaluation.data = counts_of(data);
  evaluation.tested_users = found.tested;
  evaluation.verdict = verdict_on(in_percent(found.results.front().gain), "popularity");
  for (std::size_t at = 0; at < contenders.size(); ++at)
    add_method(contenders[at], found.results[at], likes.min_rating, evaluation);
  for (const ColdStartCurvePoint& point : found.curves) {
    const std::string series = point.curve == "convergence" ? "objective" : contenders.front().name;
    evaluation.curves->push_back(curve_point(point.curve, series, point.x, in_percent(point.value)));
  }
  if (plans.front().method != ColdStartMethod::llae) return evaluation;
  for (const Tuning& tuning : found.results.front().tunings) {
    evaluation.without_encoder += tuning.switched_off(Parameter::lambda) ? 1 : 0;
    evaluation.without_rank_term +=
        tuning.switched_off(Parameter::rank) || tuning.switched_off(Parameter::beta) ? 1 : 0;
    evaluation.fell_back += tuning.fell_back ? 1 : 0;
  }
  return evaluation;
}

}  // namespace kindling
