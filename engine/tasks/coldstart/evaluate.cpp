#include "tasks/coldstart/evaluate.hpp"

#include <algorithm>

#include "coldstart/comparison.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "kindling/error.hpp"
#include "tasks/coldstart/fit.hpp"
#include "tasks/comparison.hpp"

namespace kindling {
namespace {

struct EvaluateColdStartOptions {
  ColdStartOptions task;
  int splits = Protocol().splits;
  std::vector<std::string> against;
  bool no_curves = false;

  void declare(Options& options) {
    options.integer("splits", splits, {1, 100}, "How often to hold out a tenth of the users");
    options.list("against", against,
                 "Compare only with these, and with popularity: a method, baselines, ablations or popularity");
    options.flag("no-curves", no_curves, "Skip the sensitivity and convergence curves");
    task.declare(options);
  }
};

struct Contender {
  std::string name;
  std::string role;
  ColdStartPlan plan;
};

/// The names given to --against, which may also be separated by commas.
std::vector<std::string> rivals_named(const std::vector<std::string>& against) {
  std::vector<std::string> valid(cold_start_method_names.begin(), cold_start_method_names.end());
  valid.insert(valid.end(), {"baselines", "ablations"});
  std::vector<std::string> names;
  for (const std::string& text : against) {
    for (const std::string_view name : split_at(text, ",")) {
      names.emplace_back(name);
      if (std::ranges::find(valid, names.back()) == valid.end()) {
        throw UsageError(format("--against cannot be '{}'. It takes {}.", names.back(), listed(valid)));
      }
    }
  }
  return names;
}

/// The method asked for comes first. Settings that were given are its own; the other methods tune theirs.
std::vector<Contender> contenders_for(const EvaluateColdStartOptions& options) {
  const std::vector<std::string> rivals = rivals_named(options.against);
  const auto wanted = [&](std::string_view name) {
    return rivals.empty() || std::ranges::find(rivals, name) != rivals.end();
  };
  const auto role_of = [](ColdStartMethod method) { return method == ColdStartMethod::llae ? "kindling" : "baseline"; };
  const ColdStartPlan main = options.task.plan();
  std::vector<Contender> contenders{{std::string(name_of(main.method)), role_of(main.method), main}};
  if (main.method == ColdStartMethod::llae && wanted("ablations")) {
    contenders.push_back({"llae, no rank term", "ablation", main});
    // In Kindling's own form beta is also the ridge penalty, without which the comparison would be too easy.
    contenders.back().plan.given[Knob::rank] = 0;
    if (!main.is_own_form()) contenders.back().plan.given[Knob::beta] = 0;
    contenders.push_back({"llae, no encoder term", "ablation", main});
    contenders.back().plan.given[Knob::lambda] = 0;
    if (!main.is_own_form()) {
      // The reconstruction is the decoder's term, which counts for nothing beside so large a lambda.
      contenders.push_back({"llae, no reconstruction", "ablation", main});
      contenders.back().plan.given[Knob::lambda] = 1e6;
    }
  }
  for (std::size_t number = 0; number < cold_start_method_names.size(); ++number) {
    const auto method = static_cast<ColdStartMethod>(number);
    const bool asked = method == ColdStartMethod::popularity || wanted(name_of(method)) ||
                       (method != ColdStartMethod::llae && wanted("baselines"));
    if (method == main.method || !asked) continue;
    contenders.push_back({std::string(name_of(method)),
                          role_of(method),
                          {.fit = main.fit, .method = method, .corruption = main.corruption}});
  }
  return contenders;
}

ResultTable cold_start_comparison(const std::vector<Contender>& contenders, const ColdStartResults& evaluation,
                                  const std::vector<std::string>& measures) {
  std::vector<std::string> columns{"method", "role"};
  for (const std::string& measure : measures)
    columns.insert(columns.end(), {measure, measure + "_low", measure + "_high"});
  std::vector<Row> rows;
  for (const MethodResult& result : evaluation.results) {
    Row row{contenders[rows.size()].name, contenders[rows.size()].role};
    for (const Interval& measure : result.measures) row = with_interval(std::move(row), in_percent(measure));
    rows.push_back(with_interval(std::move(row), in_percent(result.coverage)));
  }
  return make_table("comparison", std::move(columns), std::move(rows));
}

ResultTable cold_start_curves(const ColdStartResults& evaluation, const std::string& method) {
  std::vector<Row> rows;
  rows.reserve(evaluation.curves.size());
  for (const ColdStartCurvePoint& point : evaluation.curves) {
    rows.push_back(with_interval({point.curve, point.curve == "convergence" ? "objective" : method, point.x},
                                 in_percent(point.value)));
  }
  return curves_table(std::move(rows));
}

/// Says how often tuning switched each of LLAE's terms off, which is why an ablation may equal the full method.
std::vector<std::string> switched_off_sentences(const ColdStartPlan& plan, const MethodResult& result) {
  std::vector<std::string> sentences;
  const auto add = [&](const char* what, const auto& is_off) {
    const auto count = std::ranges::count_if(result.tunings, is_off);
    if (count > 0)
      sentences.push_back(format("Tuning {} in {} of {}.", what, count, counted(std::ssize(result.tunings), "split")));
  };
  if (plan.method != ColdStartMethod::llae) return sentences;
  add("switched the encoder's term off", [](const Tuning& tuning) { return tuning.switched_off(Knob::lambda); });
  add("switched the rank term off",
      [](const Tuning& tuning) { return tuning.switched_off(Knob::rank) || tuning.switched_off(Knob::beta); });
  add("fell back to popularity", [](const Tuning& tuning) { return tuning.fell_back; });
  return sentences;
}

Response evaluate_from_files(const Call& call) {
  const auto options = call.options<EvaluateColdStartOptions>();
  const std::vector<Contender> contenders = contenders_for(options);
  const ColdStartData data = read_cold_start_data(call, options.task);
  std::vector<ColdStartPlan> plans;
  plans.reserve(contenders.size());
  for (const Contender& contender : contenders) plans.push_back(contender.plan);
  const ColdStartResults evaluation = compare_cold_start(
      data.community, plans, {.splits = options.splits, .curves = !options.no_curves}, call.progress);

  const MethodResult& main = evaluation.results.front();
  const std::string& name = contenders.front().name;
  const std::string verdict =
      format("In mAP@100, {} {}", name == "llae" ? "LLAE" : name, lead_over("popularity", in_percent(main.gain)));
  std::vector<std::string> summary = switched_off_sentences(plans.front(), main);
  summary.insert(summary.begin(),
                 {format("In %, with 95% intervals, for {} held out in {}. Each method was {} without them.",
                         counted(evaluation.tested, "user"), counted(options.splits, "split"),
                         plans.front().fit.no_tune ? "fitted" : "tuned and fitted"),
                  verdict});
  std::vector<std::string> measures(ranking_measure_names.begin(), ranking_measure_names.end());
  measures.emplace_back("coverage_10");
  Json chosen = Json::array();
  for (std::size_t row = 0; row < contenders.size(); ++row) {
    Json settings = Json::array();
    for (const Tuning& tuning : evaluation.results[row].tunings)
      settings.push_back(cold_start_settings(plans[row], tuning, data));
    chosen.push_back({{"method", contenders[row].name}, {"settings", settings}});
  }
  return {{.summary = std::move(summary),
           .tables = {cold_start_comparison(contenders, evaluation, measures), cold_start_curves(evaluation, name)},
           .details = {{"kind", "coldstart"},
                       {"measures", measures},
                       {"splits", options.splits},
                       {"data", cold_start_counts(data)},
                       {"settings", chosen.front().at("settings").front()},
                       {"settings_by_split", chosen},
                       {"verdict", verdict_json(outcome_of(main.gain), verdict, in_percent(main.gain))}}}};
}

}  // namespace

Task evaluate_cold_start_task() {
  return {"evaluate coldstart",
          "Compare LLAE, its ablations and its baselines on users whom they have not seen",
          "kindling evaluate coldstart --interactions samples/cuisines/ratings.csv --attributes "
          "samples/cuisines/people.csv --splits 3",
          ModelUse::none,
          cold_start_inputs(),
          describe_options<EvaluateColdStartOptions>(),
          evaluate_from_files};
}

}  // namespace kindling
