#include "coldstart/model/options.hpp"

#include "core/text.hpp"
#include "kindling/error.hpp"

namespace kindling {

void ColdStartOptions::declare(Options& options) {
  options.choice("method", method, "LLAE, which is the default, or one of its baselines");
  options.number("min-rating", min_rating, {-1e9, 1e9}, "The lowest rating that counts as a like");
  options.number("lambda", lambda, {0, 1e8}, "Weight of the encoder's term");
  options.number("beta", beta, {0, 1e12}, "Weight of the rank term");
  options.integer("rank", rank, {0, 1e6}, "Directions of W that the rank term spares; a baseline's factors");
  options.number("corruption", corruption, {0, 1}, "Share of the likes hidden from the encoder's term");
  options.number("attribute-weight", attribute_weight, {0, 1000}, "Weight of the attribute table");
  options.number("link-weight", link_weight, {0, 1000}, "Weight of the links");
  options.number("tag-weight", tag_weight, {0, 1000}, "Weight of the tags");
  options.flag("keep-rare-values", keep_rare_values,
               "For public data: keep the values and tags that only one user has, which can point to that person");
  declare_fit(options, preset, no_tune, seed);
}

void ColdStartProtocol::declare(Options& options) {
  options.integer("splits", splits, {1, 100}, "How often to hold out a tenth of the users");
  options.list("against", against,
               "Compare only with these, and with popularity: a method, baselines, ablations or popularity");
  options.flag("no-curves", no_curves, "Skip the sensitivity and convergence curves");
}

void ProfileOptions::declare(Options& options) {
  options.list("liked", liked, "An item that the user likes");
  options.integer("top", top, positive_count, "How many attributes");
}

ColdStartPlan plan_of(const ColdStartOptions& options) {
  check_options(options);
  const ColdStartMethod method = options.method.value_or(ColdStartMethod::llae);
  if (options.rank == 0 && method != ColdStartMethod::llae)
    throw UsageError(format("{} must be at least 1 for {}.", mention("rank"), mention("method", name_of(method))));
  return {.fit = {options.preset, options.no_tune, options.seed},
          .method = method,
          .corruption = options.corruption,
          .given = {{options.lambda, options.beta, options.rank, options.attribute_weight, options.link_weight,
                     options.tag_weight}},
          .keep_rare_values = options.keep_rare_values};
}

ColdStartOptions tuned_options(const ColdStartPlan& plan, const Tuning& tuning, std::optional<double> min_rating) {
  const auto used = [&](Parameter parameter) {
    return tuning.uses(parameter) ? std::optional(tuning.parameters[parameter]) : std::nullopt;
  };
  return {.method = plan.method,
          .min_rating = min_rating,
          .lambda = used(Parameter::lambda),
          .beta = used(Parameter::beta),
          .rank = used(Parameter::rank),
          .corruption = plan.corruption,
          .attribute_weight = used(Parameter::attribute_weight),
          .link_weight = used(Parameter::link_weight),
          .tag_weight = used(Parameter::tag_weight),
          .keep_rare_values = plan.keep_rare_values,
          .preset = plan.fit.preset,
          .seed = plan.fit.seed};
}

}  // namespace kindling
