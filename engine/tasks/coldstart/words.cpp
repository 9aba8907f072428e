#include "tasks/coldstart/words.hpp"

#include "coldstart/tuning/validation.hpp"
#include "core/results.hpp"
#include "core/text.hpp"
#include "tasks/reports.hpp"

namespace kindling {
namespace {

std::string data_sentence(const ColdStartSummary& summary) {
  const ColdStartCounts& data = summary.data;
  const ColdStartMethod method = summary.settings.method.value_or(ColdStartMethod::llae);
  std::vector<std::string> kinds;
  for (const auto& [count, noun] :
       {std::pair{data.attributes, "attribute"}, {data.links, "link"}, {data.tags, "tag"}}) {
    if (count > 0) kinds.push_back(counted(count, noun));
  }
  return format("Fitted {}{} on {} of {} by {}{}.", method == ColdStartMethod::llae ? "LLAE" : name_of(method),
                summary.settings.preset == Preset::paper ? " as published" : "", counted(data.likes, "like"),
                counted(data.items, "item"), counted(data.users, "user"),
                kinds.empty() ? "" : ", with " + listed(kinds));
}

std::vector<std::string> settings_sentences(const ColdStartSummary& summary) {
  if (summary.data.attributes == 0 && summary.data.links == 0 && summary.data.tags == 0) return {};
  if (summary.fell_back())
    return {"The side information did not help on the validation users, so the model falls back to popularity."};
  const ColdStartOptions& used = summary.settings;
  std::vector<std::string> tuned;
  std::vector<std::string> fixed;
  const auto add = [&](const char* name, std::optional<double> value, std::optional<double> unremarkable = {}) {
    const bool chosen = was_tuned(summary.tuned, name);
    if (value && (chosen || value != unremarkable)) (chosen ? tuned : fixed).push_back(format("{} {}", name, *value));
  };
  add("lambda", used.lambda);
  add("beta", used.beta);
  add("rank", used.rank);
  add("attribute-weight", used.attribute_weight, 1);
  add("link-weight", used.link_weight, 1);
  add("tag-weight", used.tag_weight, 1);

  std::vector<std::string> sentences;
  if (!tuned.empty()) sentences.push_back(format("Chosen by validation: {}.", listed(tuned)));
  if (!fixed.empty()) sentences.push_back(format("Not tuned: {}.", listed(fixed)));
  if (used.method != ColdStartMethod::llae) return sentences;
  if (was_tuned(summary.tuned, "lambda") && used.lambda == 0)
    sentences.emplace_back("Tuning switched the encoder's term off, which leaves the reconstruction alone.");
  if (was_tuned(summary.tuned, "beta") && used.beta == 0) {
    sentences.emplace_back("Tuning switched the rank term off: it did not help.");
  } else if (was_tuned(summary.tuned, "rank") && used.rank == 0) {
    sentences.emplace_back("Tuning switched the rank term off: at rank 0, beta is a plain ridge penalty.");
  }
  return sentences;
}

std::string validation_sentence(const ColdStartValidation& validation) {
  const std::string users = counted(validation.users.value_or(0), "user");
  const std::string figures = format("mAP@100 is {:.1f}% and popularity's is {:.1f}%.", validation.map.value_or(0),
                                     validation.popularity_map.value_or(0));
  if (!validation.gain) return format("On {} who also chose the settings, and so flatter them, {}", users, figures);
  return format("On {} held out from tuning and fitting, {} The model {}", users, figures,
                lead_over("popularity", *validation.gain));
}

}  // namespace

Report report_on(const ColdStartSummary& summary) {
  std::vector<std::string> sentences = settings_sentences(summary);
  const bool by_popularity = summary.fell_back() || summary.settings.method == ColdStartMethod::popularity ||
                             (summary.data.attributes == 0 && summary.data.links == 0 && summary.data.tags == 0);
  sentences.insert(sentences.begin(), data_sentence(summary));
  if (!summary.validation.map) {
    sentences.push_back(
        format("Nothing was tuned or validated, which takes at least {} users with a like.", least_users_to_validate));
  } else if (!by_popularity) {
    sentences.push_back(validation_sentence(summary.validation));
  }
  return fit_report(ColdStartModel::kind_name, to_json_value(summary), std::move(sentences));
}

Report report_on(const ColdStartEvaluation& evaluation, const ColdStartOptions& options) {
  const std::string splits = counted(evaluation.splits, "split");
  Report report = comparison_report(
      evaluation,
      format("In %, with 95% intervals, for {} held out in {}. Each method was {} without them.",
             counted(evaluation.tested_users, "user"), splits, options.no_tune ? "fitted" : "tuned and fitted"));
  // This is why an ablation may equal the full method.
  for (const auto& [count, what] : {std::pair{evaluation.without_encoder, "switched the encoder's term off"},
                                    {evaluation.without_rank_term, "switched the rank term off"},
                                    {evaluation.fell_back, "fell back to popularity"}}) {
    if (count > 0) report.summary.push_back(format("Tuning {} in {} of {}.", what, count, splits));
  }
  report.details["data"] = to_json_value(evaluation.data);
  report.details["settings"] = to_json_value(evaluation.settings_by_split.front().settings.front());
  report.details["settings_by_split"] = to_json_value(evaluation.settings_by_split);
  return report;
}

}  // namespace kindling
