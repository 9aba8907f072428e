#include "coldstart/fit.hpp"

#include "coldstart/model/assemble.hpp"
#include "coldstart/model/options.hpp"
#include "coldstart/side/attribute_order.hpp"
#include "core/results.hpp"
#include "core/text.hpp"
#include "llae/llae.hpp"

namespace kindling {
namespace {

void note_limits(const ColdStartPlan& plan, const Community& community, const ColdStartFit& fit, Notes& notes) {
  for (const Parameter parameter : all_parameters) {
    if (plan.given[parameter] && !fit.tuning.uses(parameter)) {
      notes.add(
          format("{} has no effect with this method and these inputs.", mention(std::string(name_of(parameter)))));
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
        static_cast<int>(std::min(fit.tuning.parameters[Parameter::rank], static_cast<double>(community.likes.cols())));
    notes.add(format("Attributes and items are both many, so W keeps to the likes' {} leading directions.",
                     leading_item_directions(rank)));
  }
}

ColdStartValidation validation_in_percent(const std::optional<ValidationScore>& score) {
  if (!score) return {};
  return {100 * score->map, 100 * score->popularity_map, score->users, finding_of(score->gain),
          in_percent(score->gain)};
}

}  // namespace

bool ColdStartSummary::fell_back() const {
  const auto is_off = [](std::optional<double> weight) { return weight.value_or(0) == 0; };
  return is_off(settings.attribute_weight) && is_off(settings.link_weight) && is_off(settings.tag_weight) &&
         std::ranges::any_of(kind_weights, [&](Parameter parameter) { return was_tuned(tuned, name_of(parameter)); });
}

Fitted<ColdStartModel, ColdStartSummary> fit_coldstart(const Likes& likes, SideInformation side,
                                                       const ColdStartOptions& options, const Progress& progress) {
  const ColdStartPlan plan = plan_of(options);
  Notes notes;
  ColdStartData data = assemble(likes, std::move(side), plan, notes);
  ColdStartFit fit = tune_and_fit_cold_start(data.community, plan, progress);
  note_limits(plan, data.community, fit, notes);

  ColdStartSummary summary{.settings = tuned_options(plan, fit.tuning, likes.min_rating),
                           .data = counts_of(data),
                           .attributes = data.names.schema,
                           .validation = validation_in_percent(fit.validation),
                           .converged = has_converged(fit.stop)};
  for (const Parameter parameter : fit.tuning.tuned) summary.tuned.emplace_back(name_of(parameter));
  reorder_attributes(fit.recommender, data.given_order);
  ColdStartModel model({std::move(fit.recommender), std::move(data.names), std::move(fit.objective), summary});
  summary.notes = std::move(notes);
  return {std::move(model), std::move(summary)};
}

}  // namespace kindling
