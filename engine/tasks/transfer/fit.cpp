#include "tasks/transfer/fit.hpp"

#include <algorithm>

#include "codebook/sharing.hpp"
#include "core/text.hpp"
#include "kindling/error.hpp"
#include "reading/scale.hpp"
#include "tasks/transfer/descriptions.hpp"
#include "tasks/transfer/models.hpp"
#include "transfer/strangers.hpp"

namespace kindling {
namespace {

std::optional<ReadSource> saved_source(const Input& input, const Ratings& target, const TransferOptions& options,
                                       Notes& notes) {
  const auto model = load_model(input.name, input.bytes);
  const std::vector<Codebook>* const codebooks = codebooks_of(*model);
  if (codebooks == nullptr) {
    throw DataError({input.name}, format("This is a {} model. A source is a file of ratings, or a codebook that "
                                         "'kindling codebook' wrote.",
                                         model->kind()));
  }
  if (codebooks->front().origin == fingerprint(with_strangers(target.entries, target))) {
    notes.add("This codebook was made from the target's ratings. It is made anew, so that those held out stay hidden.");
    return std::nullopt;
  }
  Source source(*codebooks);
  const auto [rows, columns] = source.largest_shape();
  if (options.user_clusters.value_or(rows) != rows || options.item_clusters.value_or(columns) != columns) {
    throw DataError({input.name}, format("This codebook has {} by {} clusters, which cannot be changed without its "
                                         "ratings. Leave out --user-clusters and --item-clusters.",
                                         rows, columns));
  }
  return ReadSource{std::move(source)};
}

void require_rows_to_cluster(const Input& input, const Sparse& lines, std::optional<int> clusters,
                             std::string_view noun) {
  const auto rows = std::ssize(rated_rows(lines));
  if (clusters.value_or(1) <= rows) return;
  throw DataError({input.name}, format("--{}-clusters {} needs at least {} with ratings, and the source has {}.", noun,
                                       *clusters, counted(*clusters, noun), rows));
}

/// Those of the listed numbers that have ratings.
std::vector<int> rated_order(std::vector<int> listed, const IdMap& rated) {
  std::erase_if(listed, [&](int number) { return number >= rated.size(); });
  return listed;
}

/// A target in the source's place has a row and a column for strangers, which are cut off.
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

Response fitted_response(std::shared_ptr<const Model> model) { return {model->describe(), std::move(model)}; }

}  // namespace

std::optional<ReadSource> read_source(const Call& call, const Ratings& target, const TransferOptions& options,
                                      const Progress& progress) {
  const Input& input = call.input("source");
  if (is_model_file(input.bytes)) {
    for (const char* const name : {"factorization", "clustering", "factors", "lambda", "passes"}) {
      if (call.values.contains(name)) call.notes.add(format("--{} does not change a saved codebook.", name));
    }
    return saved_source(input, target, options, call.notes);
  }
  progress.report("Reading the source", 0);
  CanonicalRatings canonical = canonical_ratings(read_ratings_to_fit(input, call.notes));
  Ratings& read = canonical.rated;
  RatingMatrix ratings = rating_matrix(read.entries, read.users.size(), read.items.size(), read.scale);
  require_rows_to_cluster(input, ratings.by_user, options.user_clusters, "user");
  require_rows_to_cluster(input, ratings.by_item, options.item_clusters, "item");
  Overlap overlap = find_overlap(ratings, read, target);
  const auto is_copy = [](const SharedRating& shared) { return shared.in_source.value == shared.in_target.value; };
  if (overlap.size() == std::max(read.entries.size(), target.entries.size()) && std::ranges::all_of(overlap, is_copy))
    return std::nullopt;
  if (!overlap.empty()) {
    call.notes.add(
        format("The source holds {} of the target. Whenever one is held out, it is left out of the source too.",
               counted(std::ssize(overlap), "rating")));
  }
  const auto* const earlier = model_as<TransferModel>(call.model);
  auto known = earlier != nullptr ? earlier->source_factors_of(ratings, options.settings_for(ratings)) : std::nullopt;
  read.entries = std::vector<Rating>();
  return ReadSource{
      make_source(std::move(ratings), options, std::move(overlap), progress.part(0.3, 1), std::move(known)),
      std::move(canonical)};
}

Response fit_transfer_task(const Call& call) {
  const auto options = call.options<FitTransferOptions>();
  options.check();
  call.progress.report("Reading the target", 0);
  const CanonicalRatings canonical = canonical_ratings(read_ratings_to_fit(call.input("target"), call.notes));
  const Ratings& read = canonical.rated;
  Target target(with_strangers(read.entries, read), static_cast<std::uint64_t>(options.fit.seed));
  Domain domain = domain_of(canonical, target.ratings(), call);
  if (const auto* const earlier = model_as<TransferModel>(call.model)) {
    target.adopt(earlier->own_model_of(target.ratings(), options.fit.seed));
  }
  std::optional<ReadSource> source;
  if (options.codebook_from != CodebookOrigin::target)
    source = read_source(call, read, options, call.progress.part(0.02, 0.25));
  const Progress fitting = call.progress.part(0.25, 1);
  TransferFit fit = source ? tune_and_fit_transfer(source->source, target, options, fitting)
                           : fit_without_source(target, options, fitting);
  domain.interval_width = fit.settings.interval_width;
  Report description = describe_transfer(fit, read, options);

  std::optional<SourceView> view;
  if (!source || fit.left_out) {
    view = source_view(fit, canonical, options.keep_source);
  } else if (fit.source.factorised() != nullptr) {
    view = source_view(fit, source->read, options.keep_source);
  }
  TransferCodebooks codebooks{codebooks_in(fit.clusterings), codebooks_in(fit.left_out_clusterings)};
  Transfer transfer = with_more_strangers(std::move(fit.transfer), domain.known.rows(), domain.known.cols());
  return fitted_response(std::make_shared<TransferModel>(std::move(domain), std::move(description), std::move(transfer),
                                                         std::move(codebooks), std::move(view)));
}

Response fit_factors_task(const Call& call) {
  const auto options = call.options<FactorOptions>();
  call.progress.report("Reading the ratings", 0);
  const CanonicalRatings canonical = canonical_ratings(read_ratings_to_fit(call.input("ratings"), call.notes));
  const Ratings& read = canonical.rated;
  const RatingMatrix ratings = with_strangers(read.entries, read);
  Domain domain = domain_of(canonical, ratings, call);
  FactorFit fit = tune_and_fit_factors(ratings, options, call.progress.part(0.1, 1));
  domain.interval_width = fit.interval_width;
  Report description = describe_factors(fit, read, options);
  FactorPredictor predictor = with_more_strangers(std::move(fit.predictor), domain.known.rows(), domain.known.cols());
  return fitted_response(
      std::make_shared<FactorModel>(std::move(domain), std::move(description), std::move(predictor)));
}

Response codebook_task(const Call& call) {
  const std::vector<Codebook>* const codebooks = codebooks_of(*call.model);
  if (codebooks == nullptr) call.model->refuse("codebook", "transfer");
  std::vector<Codebook> shared = for_sharing(*codebooks);
  const Index before = codebooks->front().ratings.rows();
  if (const Index after = shared.front().ratings.rows(); after < before) {
    call.notes.add(format("The {} user clusters were joined into {}, so that none describes fewer than {} people.",
                          before, after, fewest_people_a_shared_cluster));
  }
  return fitted_response(std::make_shared<CodebookModel>(std::move(shared)));
}

}  // namespace kindling
