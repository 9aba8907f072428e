#include "transfer/options.hpp"

#include "kindling/error.hpp"
#include "linalg/lanes.hpp"

namespace kindling {

void FactorOptions::declare(Options& options) {
  options.choice("method", factorization, {"pmf", "mmmf"}, "Squared loss, or hinge loss with each user's thresholds");
  declare_common(options);
}

void FactorOptions::declare_common(Options& options) {
  options.integer("factors", factors, {1, widest_lane - 1}, "Latent factors a user and an item");
  options.number("lambda", lambda, {1e-15, 1e15}, "Penalty on the size of the factors");
  options.integer("passes", passes, {1, 10000}, "Passes of the factorisation over the users and the items");
  options.number("interval-width", interval_width, {0.01, 100},
                 "Half the width of a prediction's 90% interval, in the model's standard deviations");
  fit.declare(options);
}

FactorSettings FactorOptions::settings_for(const RatingMatrix& ratings) const {
  FactorSettings settings = default_factor_settings(ratings, factorization, fit.preset != Preset::paper);
  settings.factors = factors.value_or(settings.factors);
  settings.lambda = lambda.value_or(settings.lambda);
  settings.passes = passes.value_or(settings.passes);
  settings.seed = static_cast<std::uint64_t>(fit.seed);
  return settings;
}

void TransferOptions::declare(Options& options) {
  options.choice("method", method, {"blend", "soft", "hard"},
                 "Soft transfer blended with a target-only model (the default), soft transfer alone, or one "
                 "cluster each as in the paper");
  options.choice("codebook-from", codebook_from, {"source", "target"},
                 "Whose ratings make the codebook. Tuning takes the target's if the source is clearly worse");
  options.choice("factorization", factorization, {"pmf", "mmmf"}, "How the source is factorised");
  options.choice("clustering", clustering, {"kmeans", "spectral"}, "How the source's factors are clustered");
  options.integer("user-clusters", user_clusters, {1, widest_lane}, "Rows of the codebook");
  options.integer("item-clusters", item_clusters, {1, widest_lane}, "Columns of the codebook");
  options.number("strength", strength, {0.01, 1e9},
                 "In soft transfer, how many target ratings each cell of the source's codebook counts for");
  options.number("blend", blend, {0, 1}, "Soft transfer's share of the blend; the rest is the target-only model");
  options.number("similar-items", similar_items, {0, 3},
                 "In the target-only model, the weight of the correction from similar items");
  declare_common(options);
}

void TransferOptions::check() const {
  if ((blend || similar_items) && chosen_method() != TransferMethod::blend)
    throw UsageError("--blend and --similar-items need --method blend.");
  if (strength && chosen_method() == TransferMethod::hard) {
    throw UsageError("--strength needs --method soft or blend. Hard transfer never changes the codebook.");
  }
}

Source make_source(RatingMatrix ratings, const TransferOptions& options, Overlap overlap, const Progress& progress,
                   std::optional<Factors> known) {
  const FactorSettings settings = options.settings_for(ratings);
  return {factorise_source(std::move(ratings), settings, std::move(overlap), progress, std::move(known)),
          options.clustering, options.chosen_method() == TransferMethod::hard ? Care::careful : Care::quick};
}

}  // namespace kindling
