#include "tasks/transfer/descriptions.hpp"

#include <array>
#include <cmath>

#include "core/text.hpp"
#include "tasks/transfer/stored.hpp"

namespace kindling {
namespace {

const char* preset_option(const FitOptions& options) { return options.preset == Preset::paper ? "paper" : "default"; }
const char* factorization_option(Factorization which) { return which == Factorization::pmf ? "pmf" : "mmmf"; }
const char* factorization_label(Factorization which) { return which == Factorization::pmf ? "PMF" : "MMMF"; }

Json rating_counts(const Ratings& ratings) {
  return {{"users", ratings.users.size()}, {"items", ratings.items.size()}, {"ratings", ratings.entries.size()}};
}

std::string ratings_in_words(const Ratings& ratings) {
  return format("{} from {:.7g} to {:.7g}, by {} of {}", counted(std::ssize(ratings.entries), "rating"),
                ratings.scale.low, ratings.scale.high, counted(ratings.users.size(), "user"),
                counted(ratings.items.size(), "item"));
}

Json factor_settings_json(const FactorSettings& settings) {
  return {{"factors", settings.factors}, {"lambda", settings.lambda}, {"passes", settings.passes}};
}

Report with_validation(Report report, const std::optional<Validation>& validation, const Ratings& ratings,
                       const FitOptions& options) {
  report.details["validation"] = nullptr;
  if (!validation) {
    if (!options.no_tune && std::ssize(ratings.entries) < fewest_to_tune) {
      report.summary.push_back(format(
          "Validation needs {} ratings, so the settings that were not given are fixed defaults.", fewest_to_tune));
    }
    return report;
  }
  const auto own = validation->target_only_rmse;
  report.details["validation"] = {{"ratings", validation->ratings},
                                  {"rmse", validation->rmse},
                                  {"target_only_rmse", own ? Json(*own) : Json()},
                                  {"offsets_rmse", validation->offsets_rmse},
                                  {"mean_rmse", validation->mean_rmse}};
  report.summary.push_back(format(
      "RMSE on {}: {:.3f}, against {}{:.3f} for user and item offsets and {:.3f} for the mean.",
      counted(validation->ratings, "held-out rating"), validation->rmse,
      own ? format("{:.3f} for the target-only model, ", *own) : "", validation->offsets_rmse, validation->mean_rmse));
  return report;
}

std::string method_in_words(const TransferFit& fit) {
  if (fit.transfer.hard) return "Each user and item has one cluster, and a prediction is their cell of the codebook.";
  const std::string soft =
      format("soft transfer, averaged over {}", counted(std::ssize(fit.transfer.soft.members), "fit"));
  if (fit.settings.method == TransferMethod::soft) return format("Predictions are {}.", soft);
  if (fit.settings.weights.blend == 0)
    return "Predictions come from a target-only model: soft transfer has no share of the blend.";
  return format("Predictions are {:.0f}% {}, and {:.0f}% a target-only model.", 100 * fit.settings.weights.blend, soft,
                100 * (1 - fit.settings.weights.blend));
}

Json transfer_settings_json(const TransferFit& fit, const TransferOptions& options) {
  const Source& source = fit.source;
  const TransferSettings& used = fit.settings;
  Json settings{{"method", std::array{"blend", "soft", "hard"}.at(static_cast<std::size_t>(used.method))},
                {"preset", preset_option(options.fit)},
                {"codebook-from", used.codebook.origin == CodebookOrigin::target ? "target" : "source"},
                {"user-clusters", used.codebook.shape.user_clusters},
                {"item-clusters", used.codebook.shape.item_clusters}};
  if (source.factorised() != nullptr) {
    settings["factorization"] = factorization_option(options.factorization);
    settings["clustering"] = options.clustering == Clustering::kmeans ? "kmeans" : "spectral";
    settings.update(factor_settings_json(source.factorised()->factors.settings));
  }
  if (used.method != TransferMethod::hard) settings["strength"] = used.codebook.strength;
  if (used.method == TransferMethod::blend)
    settings.update({{"blend", used.weights.blend}, {"similar-items", used.weights.similar_items}});
  settings["interval-width"] = used.interval_width;
  settings["seed"] = options.fit.seed;
  return settings;
}

}  // namespace

Report describe_transfer(const TransferFit& fit, const Ratings& target, const TransferOptions& options) {
  const Json settings = transfer_settings_json(fit, options);
  Json data = rating_counts(target);
  std::string origin = "a saved file";
  if (const FactorisedSource* const factorised = fit.source.factorised()) {
    const RatingMatrix& ratings = factorised->ratings;
    const bool own = fit.settings.codebook.origin == CodebookOrigin::target;
    data.update({{"source_users", own ? target.users.size() : ratings.users()},
                 {"source_items", own ? target.items.size() : ratings.items()},
                 {"source_ratings", ratings.size()}});
    origin = format("{}, by {} and {}", own ? "the target's own ratings" : counted(ratings.size(), "source rating"),
                    factorization_label(options.factorization),
                    options.clustering == Clustering::kmeans ? "k-means" : "spectral clustering");
  }
  Report report{
      .summary = {format("The target has {}.", ratings_in_words(target)),
                  format("The codebook has {} by {} clusters and comes from {}.",
                         fit.settings.codebook.shape.user_clusters, fit.settings.codebook.shape.item_clusters, origin),
                  method_in_words(fit)},
      .details = {{"kind", "transfer"},
                  {"method", settings["method"]},
                  {"preset", settings["preset"]},
                  {"settings", settings},
                  {"tuned", fit.tuned},
                  {"data", data},
                  {"scale", scale_json(target.scale)},
                  {"source_scale", scale_json(fit.clusterings.front().codebook.scale)},
                  {"blend", fit.settings.weights.blend},
                  {"coverage", interval_coverage}}};
  if (fit.left_out) {
    report.summary.insert(report.summary.begin() + 1,
                          "The source was left out, because validation did clearly better without it.");
  }
  if (fit.transfer.hard) {
    const double residual = std::sqrt(fit.transfer.objective().back() / static_cast<double>(target.entries.size()));
    report.details["residual"] = residual;
    report.summary.push_back(format("The codebook misses the known ratings by {:.3f} (root mean square).", residual));
  }
  return with_validation(std::move(report), fit.validation, target, options.fit);
}

bool has_source_settings(Report description, const FactorSettings& settings) {
  Json& stored = description.details["settings"];
  return stored["codebook-from"] == "source" &&
         stored["factorization"] == factorization_option(settings.factorization) &&
         (stored["preset"] != "paper") == settings.offsets && stored["factors"] == settings.factors &&
         stored["lambda"] == settings.lambda && stored["passes"] == settings.passes &&
         stored["seed"] == static_cast<int>(settings.seed);
}

Report describe_factors(const FactorFit& fit, const Ratings& ratings, const FactorOptions& options) {
  const FactorSettings& used = fit.predictor.factors.settings;
  Json settings{{"method", factorization_option(used.factorization)}, {"preset", preset_option(options.fit)}};
  settings.update(factor_settings_json(used));
  settings.update({{"interval-width", fit.interval_width}, {"seed", options.fit.seed}});
  Report report{
      .summary = {format("{} with {} and lambda {:.3g}, fitted on {}.", factorization_label(used.factorization),
                         counted(used.factors, "factor"), used.lambda, ratings_in_words(ratings))},
      .details = {{"kind", "factors"},
                  {"method", settings["method"]},
                  {"preset", settings["preset"]},
                  {"settings", settings},
                  {"tuned", fit.tuned},
                  {"data", rating_counts(ratings)},
                  {"scale", scale_json(ratings.scale)},
                  {"coverage", interval_coverage}}};
  return with_validation(std::move(report), fit.validation, ratings, options.fit);
}

Report describe_codebooks(const std::vector<Codebook>& codebooks) {
  const Codebook& first = codebooks.front();
  return {.summary = {format("A codebook of {} by {} clusters, from {} of ratings from {:.7g} to {:.7g}.",
                             first.ratings.rows(), first.ratings.cols(), counted(std::ssize(codebooks), "clustering"),
                             first.scale.low, first.scale.high),
                      "It holds averages over clusters and no ids. Give it to 'fit transfer' as --source."},
          .details = {{"kind", "codebook"},
                      {"settings", {{"user-clusters", first.ratings.rows()}, {"item-clusters", first.ratings.cols()}}},
                      {"clusterings", codebooks.size()},
                      {"scale", scale_json(first.scale)}}};
}

}  // namespace kindling
