#include <algorithm>
#include <functional>

#include "core/random.hpp"
#include "core/results.hpp"
#include "core/text.hpp"
#include "evaluation/interval.hpp"
#include "kindling/error.hpp"
#include "zeroshot/canonical.hpp"
#include "zeroshot/comparison.hpp"
#include "zeroshot/model/parts.hpp"

namespace kindling {
namespace {

std::vector<std::vector<int>> unseen_sets(const Examples& examples, int splits, int seed) {
  std::vector<int> classes = examples.classes_apart_from({});
  if (classes.size() < 4) {
    throw DataError(format("Evaluation needs examples of at least 4 classes, and there are {}.", classes.size()));
  }
  Random random = Random(seed).fork(1);
  std::vector<std::vector<int>> sets;
  for (int split = 0; split < splits; ++split) {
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

Interval as_accuracy(const Interval& percent) {
  return {percent.value, std::clamp(percent.low, 0.0, 100.0), std::clamp(percent.high, 0.0, 100.0)};
}

/// From the first split, since each has settings of its own.
std::vector<CurvePoint> curves_of(const ZeroShotComparison& split) {
  std::vector<CurvePoint> points;
  points.reserve(split.sensitivity.size() + split.objective.size());
  for (const SensitivityPoint& point : split.sensitivity)
    points.push_back(
        curve_point(point.setting, "llae", point.value, as_accuracy(in_percent(mean_interval(point.accuracies)))));
  for (double pass = 0; const double objective : split.objective)
    points.push_back({"convergence", "objective", ++pass, objective});
  return points;
}

/// Guessing is a baseline too: on noise the others may fall below it.
Verdict zeroshot_verdict(const std::vector<ZeroShotComparison>& splits, double chance, double overlap) {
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
  return verdict_on(resampled_interval(leads, overlap), rival);
}

}  // namespace

void ZeroShotProtocol::declare(Options& options) {
  options.integer("splits", splits, {1, 1000},
                  "Where no classes are named as unseen: how often to hide a random quarter");
}

ZeroShotEvaluation evaluate_zeroshot(const ZeroShotData& data, const ZeroShotOptions& options,
                                     const ZeroShotProtocol& protocol, const Progress& progress) {
  check_options(options);
  check_options(protocol);
  ZeroShotEvaluation evaluation{{.kind = std::string(ZeroShotModel::kind_name), .measures = {"accuracy"}}};
  ZeroShotOptions llae = options;
  if (std::exchange(llae.method, ZeroShotMethod::llae) != ZeroShotMethod::llae)
    evaluation.notes.add(format("{} has no effect here: the comparison has every method.", mention("method")));
  LabelledExamples labelled = match_labels(data);
  const CanonicalLayout layout(labelled.examples, data.features.names, data.classes.attribute_names);
  const Examples examples = layout.arranged(std::move(labelled.examples));
  const auto sets = labelled.unseen.empty() ? unseen_sets(examples, protocol.splits, options.seed)
                                            : std::vector<std::vector<int>>{labelled.unseen};

  std::vector<ZeroShotComparison> splits;
  splits.reserve(sets.size());
  for (const std::vector<int>& unseen : sets) {
    splits.push_back(compare_zeroshot(seen_examples(examples, unseen), examples.of_classes(unseen), llae,
                                      splits.empty(), progress.step(std::ssize(splits), std::ssize(sets))));
  }

  const auto hidden = static_cast<double>(sets.front().size());
  // Several splits draw from the same classes. The classes of a single one are samples in their own right.
  const auto learnt = static_cast<double>(examples.classes_apart_from(sets.front()).size());
  const double overlap = sets.size() > 1 ? hidden / learnt : 0;
  for (const ZeroShotContender& contender : splits.front().contenders) {
    const std::size_t place = evaluation.methods.size();
    const MethodRole own = place == 0 ? MethodRole::kindling : MethodRole::ablation;
    evaluation.methods.push_back({contender.name,
                                  contender.settings.method == ZeroShotMethod::llae ? own : MethodRole::baseline,
                                  {as_accuracy(resampled_interval(accuracy_samples(splits, place), overlap))}});
  }
  evaluation.methods.push_back({"chance", MethodRole::baseline, {{100 / hidden, NAN, NAN}}});
  evaluation.splits = static_cast<int>(sets.size());
  evaluation.curves = curves_of(splits.front());
  evaluation.verdict = zeroshot_verdict(splits, 100 / hidden, overlap);
  evaluation.settings = tuned_options(splits.front().contenders.front().settings, llae);
  evaluation.unseen_classes = std::ssize(sets.front());
  return evaluation;
}

}  // namespace kindling
