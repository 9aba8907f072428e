#include "core/results.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "kindling/zeroshot.hpp"
#include "reading/features.hpp"
#include "tasks/call.hpp"
#include "tasks/reports.hpp"

namespace kindling {
namespace {

struct UnseenClasses {
  std::vector<std::string> names;

  void declare(Options& options) { options.list("unseen", names, "A class to leave out of learning and to test on"); }
};

ZeroShotData read_zeroshot_data(const Call& call) {
  Classes classes = *call.read("classes", read_classes);
  Features features = *call.read("features", read_features);
  Labels labels = read_labels(call.input("labels"), features.values.rows(), call.notes);
  labels.name = call.input("labels").name;
  std::vector<std::string> unseen = call.options<UnseenClasses>().names;
  if (const Input* const list = call.find("unseen-classes")) {
    const auto more = read_class_names(*list, classes.names, call.notes);
    unseen.insert(unseen.end(), more.begin(), more.end());
  }
  return {std::move(features), std::move(labels), std::move(classes), std::move(unseen)};
}

std::string settings_sentence(const ZeroShotOptions& settings) {
  std::vector<std::string> parts;
  for (const OptionSpec& option : options_of(settings)) {
    if (!option.default_value.empty() && !is_among(option.name, "method preset seed"))
      parts.push_back(format("{} {}", option.name, option.default_value));
  }
  return format("Settings: {}.", listed(parts));
}

std::string recognition_in_words(const Recognition& found) {
  return format("it recognised {:.1f}%, where chance is {:.1f}%.{}", found.accuracy,
                100 / static_cast<double>(found.among),
                found.above_chance == false ? " That is not measurably above chance." : "");
}

Report describe_zeroshot(const ZeroShotModel& model, const Call& /*call*/) {
  const ZeroShotSummary& summary = model.summary();
  const ZeroShotOptions& used = summary.settings;
  std::vector<std::string> sentences{
      format("Zero-shot model ({}): {} of {} classes, with {} and {}.", name_of(used.method),
             counted(summary.data.examples, "example"), summary.data.seen_classes,
             counted(summary.data.features, "feature"), counted(summary.data.attributes, "attribute")),
      settings_sentence(used)};
  if (summary.kept_defaults)
    sentences.emplace_back("No setting was measurably above chance in tuning, so the fixed defaults were kept.");
  if (used.method == ZeroShotMethod::llae) {
    if (was_tuned(summary.tuned, "lambda") && used.lambda == 0)
      sentences.emplace_back("Tuning switched the encoder's term off (lambda 0).");
    if (was_tuned(summary.tuned, "beta") && used.beta == 0)
      sentences.emplace_back("Tuning switched the rank term off (beta 0).");
    if (was_tuned(summary.tuned, "rank") && used.beta > 0 && used.rank == 0)
      sentences.emplace_back("Tuning chose rank 0, so the rank term acts as a plain ridge penalty.");
  }
  if (const auto& found = summary.untuned)
    sentences.push_back(format("Before tuning, among {} seen classes held out at a time, {}", found->among,
                               recognition_in_words(*found)));
  if (summary.accuracy && summary.chance) {
    const std::int64_t among = std::llround(100 / *summary.chance);
    sentences.push_back(format("Among the {} unseen classes {}", among,
                               recognition_in_words({among, *summary.accuracy, summary.above_chance})));
  }
  return fit_report(model.kind(), to_json_value(summary), std::move(sentences));
}

Response fit_zeroshot_task(const Call& call) {
  const auto options = call.options<ZeroShotOptions>();
  const ZeroShotData data = read_zeroshot_data(call);
  const auto fitted = fit_zeroshot(data, options, call.after_reading());
  Response response = fit_response(fitted);
  if (data.unseen.empty()) return response;
  ZeroShotShowcase showcase = fitted.model.showcase(data);
  response.report.details.update(to_json_value(showcase));
  response.report.result = typed_result(std::move(showcase));
  return response;
}

Response evaluate_zeroshot_task(const Call& call) {
  const auto options = call.options<ZeroShotOptions>();
  const auto protocol = call.options<ZeroShotProtocol>();
  const ZeroShotEvaluation evaluation =
      evaluate_zeroshot(read_zeroshot_data(call), options, protocol, call.after_reading());
  Report report = comparison_report(
      evaluation, format("Mean accuracy a class, in %, among {} unseen classes, with 95% intervals over {}.",
                         evaluation.unseen_classes,
                         evaluation.splits == 1 ? "those classes" : format("{} splits", evaluation.splits)));
  report.details["settings"] = to_json_value(evaluation.settings);
  return {std::move(report)};
}

Report classify_task(const ZeroShotModel& model, const Call& call) {
  const Features features = *call.read("features", read_features);
  return listing_report("predictions", model.classify(features, call.read("classes", read_classes)));
}

}  // namespace

Family zeroshot_family() {
  const InputSpec features{"features", "feature-", "A row an example: a table of numbers or a .npy file"};
  const std::vector<InputSpec> inputs{
      features,
      {"labels", "label-", "The class of each row of features"},
      {"classes", "class-", "A row a class: its name, then its attributes"},
      {"unseen-classes", "unseen-", "Classes to leave out and test on, one a line", false}};
  return {
      {{"fit zeroshot", "Learn to recognise classes from their attributes alone", ModelUse::makes, inputs,
        describe_options<UnseenClasses, ZeroShotOptions>(), fit_zeroshot_task},
       {"evaluate zeroshot", "Compare LLAE, its ablations, ESZSL and DAP on classes that they have not seen",
        ModelUse::none, inputs, describe_options<ZeroShotProtocol, UnseenClasses, ZeroShotOptions>(),
        evaluate_zeroshot_task},
       {"classify",
        "Give each example the class whose attributes suit it best",
        ModelUse::reads,
        {features, {"classes", "class-", "The classes to choose among; by default the model's unseen ones", false}}}},
      {answer_of<ZeroShotModel>("describe", describe_zeroshot), answer_of<ZeroShotModel>("classify", classify_task),
       answer_of<ZeroShotModel>("matrices", [](const ZeroShotModel& model, const Call& call) {
         return matrices_report(model.matrices(call.options<MatricesOptions>()));
       })}};
}

}  // namespace kindling
