#include "tasks/zeroshot/fit.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "evaluation/interval.hpp"
#include "kindling/error.hpp"
#include "tasks/matrix_json.hpp"
#include "tasks/zeroshot/inputs.hpp"
#include "tasks/zeroshot/model.hpp"
#include "zeroshot/canonical.hpp"
#include "zeroshot/tuning.hpp"

namespace kindling {
namespace {

std::string zeroshot_settings_sentence(const Json& settings) {
  std::vector<std::string> parts;
  for (const auto& setting : settings.items()) {
    if (is_among(setting.key(), "method preset seed")) continue;
    const Json& value = setting.value();
    parts.push_back(format("{} {}", setting.key(),
                           value.is_string() ? value.get<std::string>() : format("{}", value.get<double>())));
  }
  return format("Settings: {}.", listed(parts));
}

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
std::string against_chance(const Interval& accuracy, Index among, const Examples& test) {
  const double chance = 1 / static_cast<double>(among);
  const bool above = accuracy.low > chance && accuracy.value > luckiest_guessing(test, chance);
  return format("it recognised {:.1f}%, where chance is {:.1f}%.{}", 100 * accuracy.value, 100 * chance,
                above ? "" : " That is not measurably above chance.");
}

std::vector<std::string> tuning_findings(const TunedSettings& result) {
  std::vector<std::string> findings;
  if (result.at_chance)
    findings.emplace_back("No setting was measurably above chance in tuning, so the fixed defaults were kept.");
  if (result.settings.method != ZeroShotMethod::llae) return findings;
  const auto tuned = [&](const char* name) { return std::ranges::find(result.tuned, name) != result.tuned.end(); };
  const LlaeSettings& llae = result.settings.llae;
  if (tuned("lambda") && llae.lambda == 0) findings.emplace_back("Tuning switched the encoder's term off (lambda 0).");
  if (tuned("beta") && llae.beta == 0) findings.emplace_back("Tuning switched the rank term off (beta 0).");
  if (tuned("rank") && llae.beta > 0 && llae.rank == 0) {
    findings.emplace_back("Tuning chose rank 0, so the rank term acts as a plain ridge penalty.");
  }
  return findings;
}

/// The first few examples of each class, to look at.
std::vector<int> first_of_each_class(const Examples& test) {
  const Index each = std::clamp<Index>(36 / test.attributes.rows(), 1, 12);
  std::vector<int> rows;
  for (int label = 0; label < test.attributes.rows(); ++label) {
    Index taken = 0;
    for (int row = 0; row < std::ssize(test.labels) && taken < each; ++row) {
      if (test.labels[row] != label) continue;
      rows.push_back(row);
      ++taken;
    }
  }
  return rows;
}

/// Shown with the fit but not kept in the model, since it holds rows of the user's data.
Json unseen_showcase(const ZeroShotData& data, const Examples& test, const Classifier& classifier) {
  const std::vector<std::string> names = class_names(data.classes, data.unseen);
  const std::vector<int> best = classifier.predict(test.features, test.attributes).classes;
  Rows confusion = Rows::Zero(std::ssize(names), std::ssize(names));
  for (std::size_t row = 0; row < best.size(); ++row) ++confusion(test.labels[row], best[row]);

  const std::vector<int> shown = first_of_each_class(test);
  std::vector<std::string> truths;
  std::vector<std::string> predictions;
  for (const int row : shown) {
    truths.push_back(names[test.labels[row]]);
    predictions.push_back(names[best[row]]);
  }
  return {
      {"confusion", matrix_json(confusion, names, names)},
      {"examples", matrix_json(test.features(shown, Eigen::placeholders::all), truths, numbered(test.features.cols()))},
      {"example_predictions", predictions},
      {"class_attributes",
       matrix_json(data.classes.attributes, data.classes.names.ids(), data.classes.attribute_names)}};
}

ZeroShotModel::Parts learn_zeroshot(const ZeroShotData& data, const ZeroShotOptions& options, const Call& call) {
  const CanonicalLayout layout(data.examples, data.feature_names, data.classes.attribute_names);
  const Examples seen = layout.arranged(seen_examples(data.examples, data.unseen));
  ZeroShotTuner tuner(seen, options, call.progress.part(0.05, 0.5));
  const TunedSettings result = tuner.tune(options, call.progress.part(0.5, 0.95));
  if (!result.untuned_accuracy && !options.fit.no_tune) {
    call.notes.add(format("Tuning needs {} seen classes, so the fixed defaults were used.", fewest_classes_to_tune));
  }

  ZeroShotModel::Parts parts;
  parts.classifier = layout.restored(tuner.learner().classifier(result.settings));
  if (!parts.classifier.encoder.allFinite() || !parts.classifier.metric.allFinite()) {
    throw DataError("The features or the attributes are too large or too small to compute with. Rescale them.");
  }
  if (options.method == ZeroShotMethod::llae) {
    const Autoencoder autoencoder = tuner.learner().autoencoder(result.settings);
    parts.decoder = layout.restored(autoencoder.decoder);
    parts.singular_values = autoencoder.singular_values.cast<float>();
    parts.objective = Vector::Map(autoencoder.objective.data(), std::ssize(autoencoder.objective)).cast<float>();
  }
  parts.classes = data.classes;
  parts.feature_names = data.feature_names;
  const std::vector<int> learnt = data.examples.classes_apart_from(data.unseen);
  for (int label = 0; label < data.classes.names.size(); ++label) {
    if (!std::ranges::binary_search(learnt, label)) parts.unseen.push_back(label);
  }

  const Json settings = zeroshot_settings_json(result.settings, options);
  const char* method = zeroshot_method_names.at(static_cast<std::size_t>(options.method));
  parts.details = {{"kind", "zeroshot"},
                   {"method", method},
                   {"preset", settings.at("preset")},
                   {"settings", settings},
                   {"tuned", result.tuned},
                   {"data",
                    {{"examples", seen.features.rows()},
                     {"features", seen.features.cols()},
                     {"seen_classes", seen.attributes.rows()},
                     {"attributes", seen.attributes.cols()}}},
                   {"unseen", class_names(data.classes, parts.unseen)}};
  parts.summary = tuning_findings(result);
  // Unseen classes test the tuned model itself, and then theirs is the one figure.
  if (const auto& accuracy = result.untuned_accuracy; accuracy && data.unseen.empty()) {
    const int among = tuner.classes_held_out();
    parts.summary.push_back(format("Before tuning, among {} seen classes held out at a time, {}", among,
                                   against_chance(*accuracy, among, seen)));
  }
  parts.summary.insert(parts.summary.begin(),
                       {format("Zero-shot model ({}): {} of {} classes, with {} and {}.", method,
                               counted(seen.features.rows(), "example"), seen.attributes.rows(),
                               counted(seen.features.cols(), "feature"), counted(seen.attributes.cols(), "attribute")),
                        zeroshot_settings_sentence(settings)});
  return parts;
}

Response fit_zeroshot(const Call& call) {
  const auto options = call.options<ZeroShotTaskOptions>();
  const ZeroShotData data = read_zeroshot_data(call, options);
  ZeroShotModel::Parts parts = learn_zeroshot(data, options.learning, call);

  Json showcase = Json::object();
  if (!data.unseen.empty()) {
    const Examples test = data.examples.of_classes(data.unseen);
    const Interval accuracy = mean_interval(class_accuracies(parts.classifier, test));
    const Index among = std::ssize(data.unseen);
    parts.details["accuracy"] = 100 * accuracy.value;
    parts.details["chance"] = 100.0 / static_cast<double>(among);
    parts.summary.push_back(format("Among the {} unseen classes {}", among, against_chance(accuracy, among, test)));
    showcase = unseen_showcase(data, test, parts.classifier);
  }
  const auto model = std::make_shared<ZeroShotModel>(std::move(parts));
  if (!data.unseen.empty()) showcase["imagined"] = model->imagined(data.unseen, data.examples.features.cols());
  Report report = model->describe();
  report.details.update(showcase);
  return {std::move(report), model};
}

}  // namespace

Json zeroshot_settings_json(const ZeroShotSettings& settings, const ZeroShotOptions& options) {
  Json json = {{"method", zeroshot_method_names.at(static_cast<std::size_t>(settings.method))},
               {"preset", options.as_published() ? "paper" : "default"}};
  if (settings.method == ZeroShotMethod::llae) {
    json.update({{"lambda", settings.llae.lambda},
                 {"beta", settings.llae.beta},
                 {"rank", settings.llae.rank},
                 {"corruption", options.corruption_share()},
                 {"direction", direction_names.at(static_cast<std::size_t>(settings.direction))}});
  }
  if (settings.method == ZeroShotMethod::eszsl) json["beta"] = settings.llae.beta;
  if (settings.method != ZeroShotMethod::dap) {
    json["attribute-scale"] = attribute_scale_names.at(static_cast<std::size_t>(settings.scale));
  }
  if (!options.as_published()) json["shrinkage"] = settings.shrinkage;
  json["seed"] = options.fit.seed;
  return json;
}

Task fit_zeroshot_task() {
  return {"fit zeroshot",
          "Learn to recognise classes from their attributes alone",
          "kindling fit zeroshot --features samples/digits/pixels.csv --labels samples/digits/labels.csv "
          "--classes samples/digits/segments.csv --unseen 3 --unseen 4 --unseen 6 -o digits.kindling",
          ModelUse::makes,
          zeroshot_inputs(),
          describe_options<ZeroShotTaskOptions>(),
          fit_zeroshot};
}

}  // namespace kindling
