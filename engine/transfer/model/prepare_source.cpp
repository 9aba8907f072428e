#include "transfer/model/prepare_source.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

std::optional<PreparedSource> saved_source(const std::vector<Codebook>& codebooks, const Ratings& target,
                                           const TransferOptions& options, Notes& notes) {
  for (const auto& [name, given] :
       {std::pair{"factorization", options.factorization != TransferOptions().factorization},
        {"clustering", options.clustering != TransferOptions().clustering},
        {"factors", options.factors.has_value()},
        {"lambda", options.lambda.has_value()},
        {"passes", options.passes.has_value()}}) {
    if (given) notes.add(format("{} does not change a saved codebook.", mention(name)));
  }
  if (codebooks.front().origin == fingerprint(with_unknown_row(target.entries, target))) {
    notes.add("This codebook was made from the target's ratings. It is made anew, so that those held out stay hidden.");
    return std::nullopt;
  }
  Source source(codebooks);
  const auto [rows, columns] = source.largest_shape();
  if (options.user_clusters.value_or(rows) != rows || options.item_clusters.value_or(columns) != columns) {
    throw DataError(
        format("This codebook has {} by {} clusters, which cannot be changed without its ratings. Leave out {} "
               "and {}.",
               rows, columns, mention("user-clusters"), mention("item-clusters")));
  }
  return PreparedSource{std::move(source)};
}

void require_rows_to_cluster(const Ratings& source, const IdMap& rated, std::optional<int> clusters,
                             const std::string& noun) {
  if (clusters.value_or(1) <= rated.size()) return;
  throw DataError({source.name}, format("{} needs at least {} with ratings, and the source has {}.",
                                        mention(noun + "-clusters", std::to_string(*clusters)),
                                        counted(*clusters, noun), rated.size()));
}

/// The earlier model's, if they are what these ratings and settings would give. Only PMF's are kept whole.
std::optional<Factors> known_factors(const TransferModel* earlier, const RatingMatrix& ratings,
                                     const FactorSettings& settings) {
  if (earlier == nullptr || !earlier->parts().source || settings.factorization != Factorization::pmf)
    return std::nullopt;
  const SourceView& view = *earlier->parts().source;
  const TransferOptions& used = earlier->summary().settings;
  if (used.codebook_from != CodebookOrigin::source || factor_settings(source_options(used), ratings) != settings ||
      view.user_factors.cols() != settings.factors + 1 || !are_same_ratings(view.domain.known, ratings))
    return std::nullopt;
  Factors factors = starting_factors(ratings, settings);
  factors.users = view.user_factors;
  factors.items = view.item_factors;
  return factors;
}

}  // namespace

bool are_same_ratings(const Sparse& known, const RatingMatrix& ratings) {
  bool same = known.rows() == ratings.users() && known.cols() == ratings.items();
  for (Index user = 0; same && user < known.rows(); ++user) {
    const RatedLine own = line_of(known, user);
    const RatedLine given = line_of(ratings.by_user, user);
    same = std::ranges::equal(own.others, given.others) && std::ranges::equal(own.values, given.values);
  }
  return same;
}

std::optional<PreparedSource> prepare_source(TransferSource source, const Ratings& target, const TransferModel* earlier,
                                             const TransferOptions& options, Notes& notes, const Progress& progress) {
  if (std::holds_alternative<std::monostate>(source)) return std::nullopt;
  if (const auto* const model = std::get_if<CodebookModel>(&source))
    return saved_source(model->parts(), target, options, notes);
  if (const auto* const model = std::get_if<TransferModel>(&source))
    return saved_source(model->parts().source_codebooks(), target, options, notes);

  CanonicalRatings canonical = canonical_ratings(std::get<Ratings>(std::move(source)));
  Ratings& rated = canonical.rated;
  require_rows_to_cluster(rated, rated.users, options.user_clusters, "user");
  require_rows_to_cluster(rated, rated.items, options.item_clusters, "item");
  RatingMatrix ratings = rating_matrix(rated.entries, rated.users.size(), rated.items.size(), rated.scale);

  Overlap overlap = find_overlap(ratings, rated, target);
  const auto is_copy = [](const SharedRating& shared) { return shared.in_source.value == shared.in_target.value; };
  if (overlap.size() == std::max(rated.entries.size(), target.entries.size()) && std::ranges::all_of(overlap, is_copy))
    return std::nullopt;
  if (!overlap.empty()) {
    notes.add(format("The source holds {} of the target. Whenever one is held out, it is left out of the source too.",
                     counted(std::ssize(overlap), "rating")));
  }
  rated.entries = std::vector<Rating>();
  auto known = known_factors(earlier, ratings, factor_settings(source_options(options), ratings));
  return PreparedSource{make_source(std::move(ratings), options, std::move(overlap), progress, std::move(known)),
                        std::move(canonical)};
}

}  // namespace kindling
