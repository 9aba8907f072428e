#include "transfer/options.hpp"

#include "core/text.hpp"
#include "kindling/error.hpp"
#include "linalg/lanes.hpp"

namespace kindling {
namespace {

/// What both options structs have.
template <class Struct>
void declare_factorising(Options& options, Struct& own) {
  options.integer("factors", own.factors, {1, widest_lane - 1}, "Latent factors a user and an item");
  options.number("lambda", own.lambda, {1e-15, 1e15}, "Penalty on the size of the factors");
  options.integer("passes", own.passes, {1, 10000}, "Passes of the factorisation over the users and the items");
  options.number("interval-width", own.interval_width, {0.01, 100},
                 "Half the width of a prediction's 90% interval, in the model's standard deviations");
  declare_fit(options, own.preset, own.no_tune, own.seed);
}

}  // namespace

void FactorOptions::declare(Options& options) {
  options.choice("method", method, "Squared loss, or hinge loss with each user's thresholds");
  declare_factorising(options, *this);
}

void TransferOptions::declare(Options& options) {
  options.choice("method", method,
                 "Soft transfer blended with a target-only model (the default), soft transfer alone, or one "
                 "cluster each as in the paper");
  options.choice("codebook-from", codebook_from,
                 "Whose ratings make the codebook. Tuning takes the target's if the source is clearly worse");
  options.choice("factorization", factorization, "How the source is factorised");
  options.choice("clustering", clustering, "How the source's factors are clustered");
  options.integer("user-clusters", user_clusters, {1, widest_lane}, "Rows of the codebook");
  options.integer("item-clusters", item_clusters, {1, widest_lane}, "Columns of the codebook");
  options.number("strength", strength, {0.01, 1e9},
                 "In soft transfer, how many target ratings each cell of the source's codebook counts for");
  options.number("blend", blend, {0, 1}, "Soft transfer's share of the blend; the rest is the target-only model");
  options.number("similar-items", similar_items, {0, 3},
                 "In the target-only model, the weight of the correction from similar items");
  declare_factorising(options, *this);
}

void check_transfer_options(const TransferOptions& options) {
  check_options(options);
  if ((options.blend || options.similar_items) && options.chosen_method() != TransferMethod::blend)
    throw UsageError(
        format("{} and {} need {}.", mention("blend"), mention("similar-items"), mention("method", "blend")));
  if (options.strength && options.chosen_method() == TransferMethod::hard) {
    throw UsageError(format("{} needs {} or blend. Hard transfer never changes the codebook.", mention("strength"),
                            mention("method", "soft")));
  }
}

FactorOptions source_options(const TransferOptions& options) {
  return {.method = options.factorization,
          .factors = options.factors,
          .lambda = options.lambda,
          .passes = options.passes,
          .preset = options.preset,
          .seed = options.seed};
}

FactorSettings factor_settings(const FactorOptions& options, const RatingMatrix& ratings) {
  FactorSettings settings = default_factor_settings(ratings, options.method, options.preset != Preset::paper);
  settings.factors = options.factors.value_or(settings.factors);
  settings.lambda = options.lambda.value_or(settings.lambda);
  settings.passes = options.passes.value_or(settings.passes);
  settings.seed = static_cast<std::uint64_t>(options.seed);
  return settings;
}

Source make_source(RatingMatrix ratings, const TransferOptions& options, Overlap overlap, const Progress& progress,
                   std::optional<Factors> known) {
  const FactorSettings settings = factor_settings(source_options(options), ratings);
  return {factorise_source(std::move(ratings), settings, std::move(overlap), progress, std::move(known)),
          options.clustering,
          options.chosen_method() == TransferMethod::hard ? ClusteringEffort::thorough : ClusteringEffort::quick};
}

}  // namespace kindling
