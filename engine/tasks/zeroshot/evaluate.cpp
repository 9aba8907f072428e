#include "tasks/zeroshot/evaluate.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/random.hpp"
#include "core/text.hpp"
#include "kindling/error.hpp"
#include "tasks/comparison.hpp"
#include "tasks/zeroshot/fit.hpp"
#include "tasks/zeroshot/inputs.hpp"
#include "zeroshot/canonical.hpp"
#include "zeroshot/comparison.hpp"

namespace kindling {
namespace {

struct EvaluateZeroShotOptions {
  ZeroShotTaskOptions task;
  int splits = 5;

  void declare(Options& options) {
    options.integer("splits", splits, {1, 1000}, "Without --unseen: how often to hide a random quarter of the classes");
    task.declare(options);
  }
};

std::vector<std::vector<int>> unseen_sets(const ZeroShotData& data, const EvaluateZeroShotOptions& options) {
  if (!data.unseen.empty()) return {data.unseen};
  std::vector<int> classes = data.examples.classes_apart_from({});
  if (classes.size() < 4) {
    throw DataError(format("Evaluation needs examples of at least 4 classes, and there are {}.", classes.size()));
  }
  Random random = Random(options.task.learning.fit.seed).fork(1);
  std::vector<std::vector<int>> sets;
  for (int split = 0; split < options.splits; ++split) {
    random.shuffle(classes);
    sets.emplace_back(classes.begin(), classes.begin() + std::max<Index>(2, (std::ssize(classes) + 2) / 4));
  }
  return sets;
}

/// In percent: a sample a split, or, from a single split, a sample a class.
std::vector<double> accuracy_samples(const std::vector<ZeroShotComparison>& splits, std::size_t contender) {
  std::vector<double> samples;
  samples.reserve(splits.size());
  for (const auto& split : splits) samples.push_back(mean_interval(split.contenders[contender].accuracies).value);
  if (splits.size() == 1) samples = splits.front().contenders[contender].accuracies;
  for (double& sample : samples) sample *= 100;
  return samples;
}

Row accuracy_row(Row labels, const Interval& accuracy) {
  return with_interval(std::move(labels),
                       {accuracy.value, std::clamp(accuracy.low, 0.0, 100.0), std::clamp(accuracy.high, 0.0, 100.0)});
}

/// From the first split, since each has settings of its own.
ResultTable zeroshot_curves(const ZeroShotComparison& split) {
  std::vector<Row> rows;
  rows.reserve(split.sensitivity.size() + split.objective.size());
  for (const SensitivityPoint& point : split.sensitivity) {
    rows.push_back(accuracy_row({point.setting, "llae", point.value}, in_percent(mean_interval(point.accuracies))));
  }
  double pass = 0;
  for (const double objective : split.objective)
    rows.push_back({"convergence", "objective", ++pass, objective, {}, {}});
  return curves_table(std::move(rows));
}

/// Guessing is a baseline too: on noise the others may fall below it.
Json zeroshot_verdict(const std::vector<ZeroShotComparison>& splits, double chance, double overlap) {
  const auto& contenders = splits.front().contenders;
  std::vector<double> leads = accuracy_samples(splits, 0);
  std::string rival = "chance";
  std::vector<double> best(leads.size(), chance);
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    std::vector<double> samples = accuracy_samples(splits, i);
    if (contenders[i].settings.method == ZeroShotMethod::llae ||
        mean_interval(samples).value <= mean_interval(best).value)
      continue;
    rival = contenders[i].name;
    best = std::move(samples);
  }
  std::ranges::transform(leads, best, leads.begin(), std::minus{});
  const Interval lead = resampled_interval(leads, overlap);
  return verdict_json(outcome_of(lead), "LLAE " + lead_over(format("the best baseline, {}", rival), lead), lead);
}

Response evaluate_zeroshot(const Call& call) {
  const auto options = call.options<EvaluateZeroShotOptions>();
  ZeroShotOptions llae = options.task.learning;
  if (std::exchange(llae.method, ZeroShotMethod::llae) != ZeroShotMethod::llae) {
    call.notes.add("--method has no effect here: the comparison has every method.");
  }
  ZeroShotData data = read_zeroshot_data(call, options.task);
  const CanonicalLayout layout(data.examples, data.feature_names, data.classes.attribute_names);
  data.examples = layout.arranged(std::move(data.examples));
  const auto sets = unseen_sets(data, options);
  const std::size_t hidden = sets.front().size();
  const double chance = 100.0 / static_cast<double>(hidden);
  // Several splits draw from the same classes. The classes of a single one are samples in their own right.
  const auto learnt = static_cast<double>(data.examples.classes_apart_from(sets.front()).size());
  const double overlap = sets.size() > 1 ? static_cast<double>(hidden) / learnt : 0;

  std::vector<ZeroShotComparison> splits;
  for (const std::vector<int>& unseen : sets) {
    const Progress progress = call.progress.step(std::ssize(splits), std::ssize(sets));
    splits.push_back(compare_zeroshot(seen_examples(data.examples, unseen), data.examples.of_classes(unseen), llae,
                                      splits.empty(), progress));
  }

  std::vector<Row> rows;
  for (const ZeroShotContender& contender : splits.front().contenders) {
    const char* role = contender.settings.method != ZeroShotMethod::llae ? "baseline"
                       : rows.empty()                                    ? "kindling"
                                                                         : "ablation";
    rows.push_back(
        accuracy_row({contender.name, role}, resampled_interval(accuracy_samples(splits, rows.size()), overlap)));
  }
  rows.push_back({"chance", "baseline", chance, {}, {}});

  const Json verdict = zeroshot_verdict(splits, chance, overlap);
  return {{.summary = {format("Mean accuracy a class, in %, among {} unseen classes, with 95% intervals over {}.",
                              hidden, sets.size() == 1 ? "those classes" : format("{} splits", sets.size())),
                       verdict.at("text").get<std::string>()},
           .tables = {make_table("comparison", {"method", "role", "accuracy", "accuracy_low", "accuracy_high"},
                                 std::move(rows)),
                      zeroshot_curves(splits.front())},
           .details = {{"kind", "zeroshot"},
                       {"measures", Json::array({"accuracy"})},
                       {"splits", sets.size()},
                       {"settings", zeroshot_settings_json(splits.front().contenders.front().settings, llae)},
                       {"verdict", verdict}}}};
}

}  // namespace

Task evaluate_zeroshot_task() {
  return {"evaluate zeroshot",
          "Compare LLAE, its ablations, ESZSL and DAP on classes that they have not seen",
          "kindling evaluate zeroshot --features samples/digits/pixels.csv --labels samples/digits/labels.csv "
          "--classes samples/digits/segments.csv",
          ModelUse::none,
          zeroshot_inputs(),
          describe_options<EvaluateZeroShotOptions>(),
          evaluate_zeroshot};
}

}  // namespace kindling
