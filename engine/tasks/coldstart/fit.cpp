#include "tasks/coldstart/fit.hpp"

#include <algorithm>

#include "coldstart/fit.hpp"
#include "coldstart/side/attribute_order.hpp"
#include "core/text.hpp"
#include "llae/llae.hpp"
#include "tasks/coldstart/model.hpp"
#include "tasks/comparison.hpp"

namespace kindling {
namespace {

std::string data_sentence(const ColdStartPlan& plan, const ColdStartData& data) {
  const Community& community = data.community;
  std::vector<std::string> kinds;
  if (community.has_attributes()) kinds.push_back(counted(std::ssize(community.schema), "attribute"));
  if (community.has_links()) kinds.push_back(counted(cold_start_counts(data).at("links").get<std::int64_t>(), "link"));
  if (community.has_tags()) kinds.push_back(counted(data.names.tags.size(), "tag"));
  return format("Fitted {}{} on {} of {} by {}{}.",
                plan.method == ColdStartMethod::llae ? "LLAE" : name_of(plan.method),
                plan.fit.preset == Preset::paper ? " as published" : "", counted(community.likes.nonZeros(), "like"),
                counted(community.likes.cols(), "item"), counted(community.likes.rows(), "user"),
                kinds.empty() ? "" : ", with " + listed(kinds));
}

std::vector<std::string> settings_sentences(const ColdStartPlan& plan, const Tuning& tuning) {
  if (tuning.fell_back) {
    return {"The side information did not help on the validation users, so the model falls back to popularity."};
  }
  std::vector<std::string> tuned;
  std::vector<std::string> fixed;
  for (const Knob knob : tuning.used) {
    if (knob >= Knob::attribute_weight && !tuning.chose(knob) && !plan.given[knob]) continue;
    (tuning.chose(knob) ? tuned : fixed).push_back(format("{} {}", name_of(knob), tuning.knobs[knob]));
  }
  std::vector<std::string> sentences;
  if (!tuned.empty()) sentences.push_back(format("Chosen by validation: {}.", listed(tuned)));
  if (!fixed.empty()) sentences.push_back(format("Not tuned: {}.", listed(fixed)));
  if (plan.method != ColdStartMethod::llae) return sentences;

  if (tuning.switched_off(Knob::lambda))
    sentences.emplace_back("Tuning switched the encoder's term off, which leaves the reconstruction alone.");
  if (tuning.switched_off(Knob::beta)) {
    sentences.emplace_back("Tuning switched the rank term off: it did not help.");
  } else if (tuning.switched_off(Knob::rank)) {
    sentences.emplace_back("Tuning switched the rank term off: at rank 0, beta is a plain ridge penalty.");
  }
  return sentences;
}

std::vector<std::string> fit_summary(const ColdStartPlan& plan, const ColdStartData& data, const ColdStartFit& fit) {
  const bool informed = data.community.has_attributes() || data.community.has_network();
  std::vector<std::string> summary;
  if (informed) summary = settings_sentences(plan, fit.tuning);
  summary.insert(summary.begin(), data_sentence(plan, data));
  if (!fit.validation) {
    summary.push_back(
        format("Nothing was tuned or validated, which takes at least {} users with a like.", least_users_to_validate));
  } else if (!fit.recommender.weights.terms.empty()) {
    summary.push_back(
        format("On {} held out from tuning and fitting, mAP@100 is {:.1f}% and popularity's is {:.1f}%. The model {}",
               counted(fit.validation->users, "user"), 100 * fit.validation->map, 100 * fit.validation->popularity_map,
               lead_over("popularity", in_percent(fit.validation->gain))));
  }
  return summary;
}

void note_limits(const ColdStartPlan& plan, const Community& community, const ColdStartFit& fit, Notes& notes) {
  for (const Knob knob : all_knobs) {
    if (plan.given[knob] && !fit.tuning.uses(knob)) {
      notes.add(format("--{} has no effect with this method and these inputs.", name_of(knob)));
    }
  }
  const std::vector<Chain>& terms = fit.recommender.weights.terms;
  if (fit.recommender.neighbours || (!terms.empty() && std::holds_alternative<Sparse>(terms.front().back()))) {
    notes.add("The model holds the known users' likes, so share it only as you would share the data.");
  }
  const Route route = pick_route(community.likes.rows(), fit.recommender.encoder.width(), community.likes.cols(),
                                 fit.recommender.neighbours.has_value());
  const bool multiplied_out = terms.empty() || terms.front().size() == 1;
  if (plan.method == ColdStartMethod::llae && route == Route::leading_items && !multiplied_out) {
    const auto rank =
        static_cast<int>(std::min(fit.tuning.knobs[Knob::rank], static_cast<double>(community.likes.cols())));
    notes.add(format("Attributes and items are both many, so W keeps to the likes' {} leading directions.",
                     leading_item_directions(rank)));
  }
}

Response fit_from_files(const Call& call) {
  const auto options = call.options<ColdStartOptions>();
  const ColdStartPlan plan = options.plan();
  ColdStartData data = read_cold_start_data(call, options);
  ColdStartFit fit = tune_and_fit_cold_start(data.community, plan, call.progress.part(0.03, 1));
  note_limits(plan, data.community, fit, call.notes);

  Json tuned = Json::array();
  for (const Knob knob : fit.tuning.tuned) tuned.push_back(name_of(knob));
  Json validation = {{"map", nullptr}, {"popularity_map", nullptr}};
  if (fit.validation) {
    validation = {{"map", 100 * fit.validation->map},
                  {"popularity_map", 100 * fit.validation->popularity_map},
                  {"users", fit.validation->users},
                  {"outcome", outcome_of(fit.validation->gain)}};
  }
  const Json settings = cold_start_settings(plan, fit.tuning, data);
  ColdStartModel::Parts parts{.summary = fit_summary(plan, data, fit),
                              .details = {{"kind", "coldstart"},
                                          {"method", settings.at("method")},
                                          {"preset", settings.at("preset")},
                                          {"settings", settings},
                                          {"tuned", tuned},
                                          {"data", cold_start_counts(data)},
                                          {"attributes", schema_json(data.names.schema)},
                                          {"validation", validation}}};
  reorder_attributes(fit.recommender, data.file_order);
  parts.recommender = std::move(fit.recommender);
  parts.names = std::move(data.names);
  parts.objective = std::move(fit.objective);
  const auto model = std::make_shared<const ColdStartModel>(std::move(parts));
  return {model->describe(), model};
}

}  // namespace

Json cold_start_settings(const ColdStartPlan& plan, const Tuning& tuning, const ColdStartData& data) {
  Json settings = {{"method", name_of(plan.method)},
                   {"preset", plan.fit.preset == Preset::paper ? "paper" : "default"}};
  for (const Knob knob : tuning.used) {
    const double value = tuning.knobs[knob];
    settings[std::string(name_of(knob))] = knob == Knob::rank ? Json(static_cast<int>(value)) : Json(value);
  }
  if (plan.method == ColdStartMethod::llae) settings["corruption"] = plan.corruption;
  if (data.min_rating) settings["min-rating"] = *data.min_rating;
  settings["seed"] = plan.fit.seed;
  return settings;
}

Json cold_start_counts(const ColdStartData& data) {
  const Community& community = data.community;
  // A link between two users with likes has an entry in each one's row.
  const Sparse& links = community.side.links;
  const auto twice = std::count_if(links.innerIndexPtr(), links.innerIndexPtr() + links.nonZeros(),
                                   [&](int person) { return person < links.rows(); });
  return {{"users", community.likes.rows()},         {"items", community.likes.cols()},
          {"likes", community.likes.nonZeros()},     {"attributes", community.schema.size()},
          {"links", links.nonZeros() - (twice / 2)}, {"tags", data.names.tags.size()}};
}

Task fit_cold_start_task() {
  return {"fit coldstart",
          "Learn what users like from their attributes, friends or tags",
          "kindling fit coldstart --interactions samples/cuisines/ratings.csv --attributes samples/cuisines/people.csv "
          "-o cuisines.kindling",
          ModelUse::makes,
          cold_start_inputs(),
          describe_options<ColdStartOptions>(),
          fit_from_files};
}

}  // namespace kindling
