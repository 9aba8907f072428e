#include <cmath>

#include "data/matching.hpp"
#include "transfer/fit_transfer.hpp"
#include "transfer/model/prepare_source.hpp"
#include "transfer/unknown_rows.hpp"

namespace kindling {
namespace {

Domain domain_of(const CanonicalRatings& given, const RatingMatrix& ratings, const std::optional<Titles>& titles,
                 Notes& notes) {
  return {.users = given.users.all,
          .items = given.items.all,
          .titles = titles_of(titles, given.items.all, notes),
          .known = with_unknown_rows(ratings.by_user, given.users.all.size() + 1, given.items.all.size() + 1),
          .scale = ratings.scale,
          .user_order = given.users.as_listed,
          .item_order = given.items.as_listed};
}

RatingCounts counts_of(const Ratings& ratings) {
  return {ratings.users.size(), ratings.items.size(), std::ssize(ratings.entries)};
}

/// Those of the listed numbers that have ratings.
std::vector<int> rated_order(std::vector<int> listed, const IdMap& rated) {
  std::erase_if(listed, [&](int number) { return number >= rated.size(); });
  return listed;
}

/// A target in the source's place has a row and a column for unknown ids, which are cut off.
SourceView source_view(const TransferFit& fit, const CanonicalRatings& read, bool saved) {
  const FactorisedSource& source = *fit.source.factorised();
  SourceView view{{.users = read.rated.users,
                   .items = read.rated.items,
                   .titles = {},
                   .known = source.ratings.by_user,
                   .scale = source.ratings.scale,
                   .user_order = rated_order(read.users.as_listed, read.rated.users),
                   .item_order = rated_order(read.items.as_listed, read.rated.items)},
                  {},
                  {},
                  fit.clusterings[fit.transfer.leader() % std::ssize(fit.clusterings)].memberships,
                  saved};
  const Index rows = view.domain.users.size();
  const Index columns = view.domain.items.size();
  view.domain.known.conservativeResize(rows, columns);
  view.domain.known.makeCompressed();
  view.user_factors = source.factors.users.topRows(rows);
  view.item_factors = source.factors.items.topRows(columns);
  view.memberships.users.resize(rows);
  view.memberships.items.resize(columns);
  return view;
}

std::vector<Codebook> codebooks_in(const std::vector<SourceClustering>& clusterings) {
  std::vector<Codebook> codebooks;
  codebooks.reserve(clusterings.size());
  for (const SourceClustering& clustering : clusterings) codebooks.push_back(clustering.codebook);
  return codebooks;
}

TransferSummary summary_of(const TransferFit& fit, const Ratings& target, const TransferOptions& options) {
  const auto& [method, codebook, weights, interval_width] = fit.settings;
  TransferSummary summary{.settings = {.method = method,
                                       .codebook_from = codebook.origin,
                                       .user_clusters = codebook.shape.user_clusters,
                                       .item_clusters = codebook.shape.item_clusters,
                                       .interval_width = interval_width,
                                       .preset = options.preset,
                                       .seed = options.seed},
                          .tuned = fit.tuned,
                          .data = counts_of(target),
                          .scale = target.scale,
                          .source_scale = fit.clusterings.front().codebook.scale,
                          .blend = weights.blend,
                          .members = std::ssize(fit.transfer.soft.members),
                          .coverage = interval_coverage,
                          .validation = fit.validation,
                          .converged = weights.blend == 0 || has_converged(fit.transfer.stop())};
  TransferOptions& settings = summary.settings;
  if (method != TransferMethod::hard) settings.strength = codebook.strength;
  if (method == TransferMethod::blend) {
    settings.blend = weights.blend;
    settings.similar_items = weights.similar_items;
  }
  if (fit.transfer.hard)
    summary.residual = std::sqrt(fit.transfer.objective().back() / static_cast<double>(target.entries.size()));
  if (const FactorisedSource* const source = fit.source.factorised()) {
    settings.factorization = options.factorization;
    settings.clustering = options.clustering;
    settings.factors = source->factors.settings.factors;
    settings.lambda = source->factors.settings.lambda;
    settings.passes = source->factors.settings.passes;
    summary.data.source_users = fit.source.largest_shape().user_clusters;
    summary.data.source_items = fit.source.largest_shape().item_clusters;
    summary.data.source_ratings = source->ratings.size();
  }
  return summary;
}

}  // namespace

Fitted<TransferModel, TransferSummary> fit_transfer(TransferData data, const TransferOptions& options,
                                                    const Progress& progress) {
  check_transfer_options(options);
  Notes notes;
  const CanonicalRatings given = canonical_ratings(std::move(data.target));
  Target target(with_unknown_row(given.rated.entries, given.rated), static_cast<std::uint64_t>(options.seed));
  const auto parts = std::make_shared<TransferParts>(domain_of(given, target.ratings(), data.titles, notes));
  if (const TransferModel* const earlier = data.earlier;
      earlier != nullptr && earlier->summary().settings.seed == options.seed &&
      are_same_ratings(earlier->parts().domain.known, target.ratings()))
    target.adopt(earlier->parts().transfer.own);

  if (options.codebook_from == CodebookOrigin::target) data.source = {};
  const auto source =
      prepare_source(std::move(data.source), given.rated, data.earlier, options, notes, progress.part(0, 0.2));
  const Progress fitting = progress.part(0.2, 1);
  TransferFit fit = source ? tune_and_fit_transfer(source->source, target, options, fitting)
                           : fit_without_source(target, options, fitting);

  parts->domain.interval_width = fit.settings.interval_width;
  parts->summary = summary_of(fit, given.rated, options);
  if (fit.source.factorised() != nullptr)
    parts->source = source_view(fit, source && !fit.left_out ? source->ids : given, data.keep_source);
  parts->codebooks = codebooks_in(fit.clusterings);
  parts->left_out = codebooks_in(fit.left_out_clusterings);
  parts->transfer = with_unknown_rows(std::move(fit.transfer), parts->domain.known.rows(), parts->domain.known.cols());
  TransferSummary summary = parts->summary;
  summary.notes = std::move(notes);
  return {TransferModel(parts), std::move(summary)};
}

Fitted<FactorModel, FactorSummary> fit_factors(FactorData data, const FactorOptions& options,
                                               const Progress& progress) {
  check_options(options);
  Notes notes;
  const CanonicalRatings given = canonical_ratings(std::move(data.ratings));
  const RatingMatrix ratings = with_unknown_row(given.rated.entries, given.rated);
  Domain domain = domain_of(given, ratings, data.titles, notes);

  FactorFit fit = tune_and_fit_factors(ratings, options, progress);
  domain.interval_width = fit.interval_width;
  const FactorSettings& used = fit.predictor.factors.settings;
  FactorSummary summary{.settings = {used.factorization, used.factors, used.lambda, used.passes, fit.interval_width,
                                     options.preset, false, options.seed},
                        .tuned = fit.tuned,
                        .data = counts_of(given.rated),
                        .scale = ratings.scale,
                        .coverage = interval_coverage,
                        .validation = fit.validation,
                        .converged = has_converged(fit.predictor.factors.stop)};
  FactorPredictor predictor = with_unknown_rows(std::move(fit.predictor), domain.known.rows(), domain.known.cols());
  const FactorModel model(std::make_shared<const FactorParts>(std::move(domain), std::move(predictor), summary));
  summary.notes = std::move(notes);
  return {model, std::move(summary)};
}

}  // namespace kindling
