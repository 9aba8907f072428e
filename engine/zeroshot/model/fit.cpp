#include <algorithm>
#include <cmath>

#include "core/results.hpp"
#include "core/text.hpp"
#include "evaluation/interval.hpp"
#include "kindling/error.hpp"
#include "zeroshot/canonical.hpp"
#include "zeroshot/model/parts.hpp"
#include "zeroshot/tuning.hpp"

namespace kindling {
namespace {

/// The accuracy that guessing at `chance` exceeds once in forty tests. Half an example is added because they come
/// whole.
double luckiest_guessing(const Examples& test, double chance) {
  std::vector<double> counts(test.attributes.rows());
  for (const int label : test.labels) ++counts[label];
  double variance = 0;
  for (const double count : counts) variance += chance * (1 - chance) / count;
  return chance + (1.96 * std::sqrt(variance) / static_cast<double>(counts.size())) +
         (0.5 / static_cast<double>(test.labels.size()));
}

/// A lead has to outweigh both the luck of the classes, which is in the interval, and that of the examples.
Recognition against_chance(const Interval& accuracy, Index among, const Examples& test) {
  const double chance = 1 / static_cast<double>(among);
  return {among, 100 * accuracy.value, accuracy.low > chance && accuracy.value > luckiest_guessing(test, chance)};
}

ZeroShotParts learn(const ZeroShotData& data, const LabelledExamples& labelled, const ZeroShotOptions& options,
                    Notes& notes, const Progress& progress) {
  const CanonicalLayout layout(labelled.examples, data.features.names, labelled.classes.attribute_names);
  const Examples seen = layout.arranged(seen_examples(labelled.examples, labelled.unseen));
  ZeroShotSearch search(seen, options, progress.part(0, 0.5));
  const TunedSettings result = search.tune(options, progress.part(0.5, 0.95));
  if (!result.untuned_accuracy && !options.no_tune)
    notes.add(format("Tuning needs {} seen classes, so the fixed defaults were used.", fewest_classes_to_tune));

  ZeroShotParts parts{layout.restored(search.learner().classifier(result.settings)), labelled.classes,
                      data.features.names};
  if (!parts.classifier.encoder.allFinite() || !parts.classifier.metric.allFinite())
    throw DataError("The features or the attributes are too large or too small to compute with. Rescale them.");
  StopReason stop = StopReason::converged;  // The baselines have closed forms.
  if (options.method == ZeroShotMethod::llae) {
    const Autoencoder autoencoder = search.learner().autoencoder(result.settings);
    stop = autoencoder.stop;
    parts.decoder = layout.restored(autoencoder.decoder);
    parts.singular_values = autoencoder.singular_values.cast<float>();
    parts.objective = Vector::Map(autoencoder.objective.data(), std::ssize(autoencoder.objective)).cast<float>();
  }
  parts.summary = {.settings = tuned_options(result.settings, options),
                   .tuned = result.tuned,
                   .data = {seen.features.rows(), seen.features.cols(), seen.attributes.rows(), seen.attributes.cols()},
                   .kept_defaults = result.at_chance,
                   .converged = has_converged(stop)};
  // Unseen classes test the tuned model itself, and then theirs is the one figure.
  if (result.untuned_accuracy && labelled.unseen.empty())
    parts.summary.untuned = against_chance(*result.untuned_accuracy, search.classes_held_out(), seen);
  return parts;
}

}  // namespace

Fitted<ZeroShotModel, ZeroShotSummary> fit_zeroshot(const ZeroShotData& data, const ZeroShotOptions& options,
                                                    const Progress& progress) {
  check_options(options);
  const LabelledExamples labelled = match_labels(data);
  Notes notes;
  ZeroShotParts parts = learn(data, labelled, options, notes, progress);
  if (parts.classes.attribute_names.empty())
    parts.classes.attribute_names = numbered_labels("", 1, parts.classes.attributes.cols());
  const std::vector<int> learnt = labelled.examples.classes_apart_from(labelled.unseen);
  for (int label = 0; label < labelled.classes.names.size(); ++label) {
    if (!std::ranges::binary_search(learnt, label)) parts.unseen.push_back(label);
  }
  parts.summary.unseen = class_names(labelled.classes, parts.unseen);
  if (!labelled.unseen.empty()) {
    const Examples test = labelled.examples.of_classes(labelled.unseen);
    const Recognition found =
        against_chance(mean_interval(class_accuracies(parts.classifier, test)), std::ssize(labelled.unseen), test);
    parts.summary.accuracy = found.accuracy;
    parts.summary.chance = 100 / static_cast<double>(found.among);
    parts.summary.above_chance = found.above_chance;
  }
  ZeroShotSummary summary = parts.summary;
  summary.notes = std::move(notes);
  return {ZeroShotModel(std::move(parts)), std::move(summary)};
}

}  // namespace kindling
