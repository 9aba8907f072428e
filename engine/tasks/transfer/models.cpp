#include "tasks/transfer/models.hpp"

#include <algorithm>

#include "tasks/transfer/descriptions.hpp"
#include "tasks/transfer/excerpts.hpp"
#include "tasks/transfer/stored.hpp"

namespace kindling {
namespace {

Json clusters_json(const std::vector<int>& rows, const std::function<int(int)>& cluster_of) {
  Json clusters = Json::array();
  for (const int row : rows) clusters.push_back(cluster_of(row) < 0 ? Json() : Json(cluster_of(row)));
  return clusters;
}

/// What both kinds of model show of the ratings that they fill in.
Json filled_matrices(const RatingModel& model, const Excerpt& excerpt, const std::vector<double>& objective) {
  const Domain& domain = model.domain();
  return {{"target", known_json(domain, excerpt)},
          {"completed", completed_json(model, excerpt)},
          {"objective", objective},
          {"scale", scale_json(domain.scale)},
          {"users", in_order(domain.users.ids(), domain.user_order)},
          {"items", in_order(domain.items.ids(), domain.item_order)},
          {"titles", in_order(domain.titles, domain.item_order)}};
}

Json source_matrices(const SourceView& source, const MatricesOptions& options, Notes& notes) {
  const Excerpt shown = excerpt_of(source.domain, options, false);
  note_what_is_cut(source.domain, shown, "source ", notes);
  return {
      {"source", known_json(source.domain, shown)},
      {"user_factors", factors_json(source.user_factors, shown.users, shown.user_labels)},
      {"item_factors", factors_json(source.item_factors, shown.items, shown.item_labels)},
      {"source_user_clusters", clusters_json(shown.users, [&](int user) { return source.memberships.users[user]; })},
      {"source_item_clusters", clusters_json(shown.items, [&](int item) { return source.memberships.items[item]; })}};
}

bool are_same_ratings(const Sparse& known, const RatingMatrix& ratings) {
  bool same = known.rows() == ratings.users() && known.cols() == ratings.items();
  for (Index user = 0; same && user < known.rows(); ++user) {
    const RatedLine own = line_of(known, user);
    const RatedLine given = line_of(ratings.by_user, user);
    same = std::ranges::equal(own.others, given.others) && std::ranges::equal(own.values, given.values);
  }
  return same;
}

SourceView load_source_view(const Archive& archive, const Codebook& codebook) {
  Domain domain{archive.ids("source.users"), archive.ids("source.items"), {}, {}, codebook.scale};
  const Index users = domain.users.size();
  const Index items = domain.items.size();
  domain.known = archive.sparse("source.ratings", users, items);
  domain.user_order = load_order(archive, "source.user_order", domain.users.size());
  domain.item_order = load_order(archive, "source.item_order", domain.items.size());
  Rows user_factors = archive.rows("source.user_factors", users, Archive::any);
  archive.require(user_factors.cols() > 0, "its source has no factors");
  Rows item_factors = archive.rows("source.item_factors", items, user_factors.cols());
  return {std::move(domain), std::move(user_factors), std::move(item_factors),
          load_memberships(archive, "source", users, items, codebook.ratings), true};
}

}  // namespace

TransferModel::TransferModel(Domain domain, Report description, Transfer transfer, TransferCodebooks codebooks,
                             std::optional<SourceView> source)
    : RatingModel(std::move(domain), std::move(description)),
      transfer_(std::move(transfer)),
      codebooks_(std::move(codebooks)),
      source_(std::move(source)) {}

std::shared_ptr<const Model> TransferModel::load(const Archive& archive) {
  Domain domain = Domain::load(archive);
  TransferCodebooks codebooks{load_codebooks(archive)};
  if (archive.fields.contains("left_out.codebooks")) codebooks.left_out = load_codebooks(archive, "left_out.");
  Transfer transfer = load_transfer(archive, domain.known.rows(), domain.known.cols(), codebooks.used);
  std::optional<SourceView> source;
  if (archive.fields.at("has_source").get<bool>()) source = load_source_view(archive, codebooks.used.front());
  return std::make_shared<TransferModel>(std::move(domain), load_description(archive), std::move(transfer),
                                         std::move(codebooks), std::move(source));
}

void TransferModel::save(Archive& archive) const {
  save_domain(archive);
  save_codebooks(archive, codebooks_.used);
  if (!codebooks_.left_out.empty()) save_codebooks(archive, codebooks_.left_out, "left_out.");
  save_transfer(archive, transfer_);
  archive.fields["has_source"] = false;
}

void TransferModel::save_source(Archive& archive) const {
  if (!source_ || !source_->saved) return;
  archive.fields["has_source"] = true;
  archive.put("source.users", source_->domain.users);
  archive.put("source.items", source_->domain.items);
  archive.put("source.user_order", source_->domain.user_order);
  archive.put("source.item_order", source_->domain.item_order);
  archive.put("source.ratings", source_->domain.known);
  archive.put("source.user_factors", source_->user_factors);
  archive.put("source.item_factors", source_->item_factors);
  save_memberships(archive, "source", source_->memberships);
}

std::shared_ptr<const TargetOnly> TransferModel::own_model_of(const RatingMatrix& ratings, int seed) const {
  const bool same = describe().details["settings"]["seed"] == seed && are_same_ratings(domain().known, ratings);
  return same ? transfer_.own : nullptr;
}

std::optional<Factors> TransferModel::source_factors_of(const RatingMatrix& ratings,
                                                        const FactorSettings& settings) const {
  if (!source_ || settings.factorization != Factorization::pmf || !has_source_settings(describe(), settings) ||
      source_->user_factors.cols() != settings.factors + 1 || !are_same_ratings(source_->domain.known, ratings))
    return std::nullopt;
  Factors factors = starting_factors(ratings, settings);
  factors.users = source_->user_factors;
  factors.items = source_->item_factors;
  return factors;
}

Report TransferModel::matrices(const Call& call, const MatricesOptions& options) const {
  const Excerpt shown = excerpt_of(domain(), options, true);
  note_what_is_cut(domain(), shown, "", call.notes);
  const Codebook& from_source = codebooks_.used[transfer_.leader() % std::ssize(codebooks_.used)];
  const auto on_scale = [&](float cell) { return static_cast<float>(domain().scale.clamp(cell)); };
  Json details = filled_matrices(*this, shown, transfer_.objective());
  details.update({{"codebook", codebook_json(transfer_.codebook().unaryExpr(on_scale))},
                  {"source_codebook", codebook_json(from_source.ratings)},
                  {"source_scale", scale_json(from_source.scale)},
                  {"target_user_clusters",
                   clusters_json(shown.users, [&](int user) { return transfer_.cluster(Side::users, user); })},
                  {"target_item_clusters",
                   clusters_json(shown.items, [&](int item) { return transfer_.cluster(Side::items, item); })}});
  if (source_) details.update(source_matrices(*source_, options, call.notes));
  return {.tables = {codebook_table(details["codebook"])}, .details = std::move(details)};
}

Row TransferModel::reason_cells(const RatingPredictor& fitted, int user, int item) const {
  const auto& transfer = static_cast<const Transfer&>(fitted);
  const int user_cluster = transfer.cluster(Side::users, user);
  const int item_cluster = transfer.cluster(Side::items, item);
  const auto number = [](int cluster) { return cluster < 0 ? Cell() : Cell(std::int64_t{cluster}); };
  const bool has_cell = user_cluster >= 0 && item_cluster >= 0;
  return {number(user_cluster), number(item_cluster),
          has_cell ? Cell(domain().scale.clamp(transfer.cell(user_cluster, item_cluster))) : Cell()};
}

std::shared_ptr<const Model> FactorModel::load(const Archive& archive) {
  Domain domain = Domain::load(archive);
  FactorPredictor predictor = load_factors(archive, domain.known.rows(), domain.known.cols());
  return std::make_shared<FactorModel>(std::move(domain), load_description(archive), std::move(predictor));
}

void FactorModel::save(Archive& archive) const {
  save_domain(archive);
  save_factors(archive, predictor_);
}

Report FactorModel::matrices(const Call& call, const MatricesOptions& options) const {
  const Excerpt shown = excerpt_of(domain(), options, true);
  note_what_is_cut(domain(), shown, "", call.notes);
  const Factors& factors = predictor_.factors;
  Json details = filled_matrices(*this, shown, factors.objective);
  details["user_factors"] = factors_json(factors.users, shown.users, shown.user_labels);
  details["item_factors"] = factors_json(factors.items, shown.items, shown.item_labels);
  return {.summary = {"The factors and the completed matrix are in --format json."}, .details = std::move(details)};
}

std::shared_ptr<const Model> CodebookModel::load(const Archive& archive) {
  return std::make_shared<CodebookModel>(load_codebooks(archive));
}

void CodebookModel::save(Archive& archive) const { save_codebooks(archive, codebooks_); }

Report CodebookModel::describe() const { return describe_codebooks(codebooks_); }

Report CodebookModel::matrices(const Call& /*call*/, const MatricesOptions& /*options*/) const {
  const Json cells = codebook_json(codebooks_.front().ratings);
  return {.tables = {codebook_table(cells)},
          .details = {{"codebook", cells}, {"scale", scale_json(codebooks_.front().scale)}}};
}

const std::vector<Codebook>* codebooks_of(const Model& model) {
  if (const auto* const transfer = model_as<TransferModel>(&model)) return &transfer->codebooks();
  const auto* const shared = model_as<CodebookModel>(&model);
  return shared != nullptr ? &shared->codebooks() : nullptr;
}

}  // namespace kindling
