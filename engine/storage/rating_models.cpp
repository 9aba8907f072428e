#include <algorithm>
#include <numeric>

#include "storage/formats.hpp"
#include "storage/rating_parts.hpp"
#include "transfer/model/parts.hpp"

namespace kindling {
namespace {

/// The first version whose validation figures come from ratings that chose no setting.
constexpr int first_unbiased_version = 3;

/// A permutation of `count` numbers. Before format version 3, ids were numbered as they were listed.
std::vector<int> load_order(const Archive& archive, const std::string& name, int count) {
  std::vector<int> numbers(static_cast<std::size_t>(count));
  std::iota(numbers.begin(), numbers.end(), 0);
  if (!archive.has(name)) return numbers;
  std::vector<int> order = archive.indices(name, count, count);
  std::vector<int> sorted = order;
  std::ranges::sort(sorted);
  archive.require(sorted == numbers, "it lists an id twice");
  return order;
}

void save_domain(const Domain& domain, Archive& archive) {
  archive.put("users", domain.users);
  archive.put("items", domain.items);
  archive.put("titles", domain.titles);
  archive.put("known", domain.known);
  archive.put("user_order", domain.user_order);
  archive.put("item_order", domain.item_order);
  archive.fields["scale"] = to_json_value(domain.scale);
  archive.fields["interval_width"] = domain.interval_width;
}

Domain load_domain(const Archive& archive) {
  Domain domain{archive.ids("users"),
                archive.ids("items"),
                archive.texts("titles", Archive::any),
                {},
                load_scale(archive, "scale"),
                archive.fields.at("interval_width").get<double>()};
  domain.known = archive.sparse("known", domain.users.size() + 1, domain.items.size() + 1);
  domain.user_order = load_order(archive, "user_order", domain.users.size());
  domain.item_order = load_order(archive, "item_order", domain.items.size());
  archive.require(domain.titles.empty() || std::ssize(domain.titles) == domain.items.size(),
                  "its titles do not match its items");
  const std::span rated(domain.known.innerIndexPtr(), static_cast<std::size_t>(domain.known.nonZeros()));
  archive.require(std::ranges::count(rated, domain.items.size()) == 0, "it has a rating of no item");
  archive.require(domain.interval_width > 0, "its intervals have no width");
  return domain;
}

template <class Summary>
Summary load_rating_summary(const Archive& archive) {
  auto summary = load_summary<Summary>(archive);
  if (summary.validation && archive.file_version < first_unbiased_version) summary.validation->chose_settings = true;
  return summary;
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

void save_transfer_model(const Model& model, Archive& archive) {
  const TransferParts& parts = dynamic_cast<const TransferModel&>(model).parts();
  save_domain(parts.domain, archive);
  save_summary(parts.summary, archive);
  save_codebooks(archive, parts.codebooks);
  if (!parts.left_out.empty()) save_codebooks(archive, parts.left_out, "left_out.");
  save_transfer(archive, parts.transfer);
  archive.fields["has_source"] = false;
}

std::shared_ptr<const Model> load_transfer_model(const Archive& archive) {
  const auto parts = std::make_shared<TransferParts>(load_domain(archive));
  parts->codebooks = load_codebooks(archive);
  if (archive.fields.contains("left_out.codebooks")) parts->left_out = load_codebooks(archive, "left_out.");
  parts->transfer = load_transfer(archive, parts->domain.known.rows(), parts->domain.known.cols(), parts->codebooks);
  if (archive.fields.at("has_source").get<bool>()) parts->source = load_source_view(archive, parts->codebooks.front());
  parts->summary = load_rating_summary<TransferSummary>(archive);
  parts->summary.members = std::ssize(parts->transfer.soft.members);
  return std::make_shared<const TransferModel>(parts);
}

void save_factor_model(const Model& model, Archive& archive) {
  const FactorParts& parts = dynamic_cast<const FactorModel&>(model).parts();
  save_domain(parts.domain, archive);
  save_summary(parts.summary, archive);
  save_factors(archive, parts.factors);
}

std::shared_ptr<const Model> load_factor_model(const Archive& archive) {
  Domain domain = load_domain(archive);
  FactorPredictor predictor = load_factors(archive, domain.known.rows(), domain.known.cols());
  return std::make_shared<const FactorModel>(std::make_shared<const FactorParts>(
      std::move(domain), std::move(predictor), load_rating_summary<FactorSummary>(archive)));
}

void save_codebook_model(const Model& model, Archive& archive) {
  save_codebooks(archive, dynamic_cast<const CodebookModel&>(model).parts());
}

std::shared_ptr<const Model> load_codebook_model(const Archive& archive) {
  return std::make_shared<const CodebookModel>(load_codebooks(archive));
}

}  // namespace

const ModelFormat transfer_format{TransferModel::kind_name, save_transfer_model, load_transfer_model};
const ModelFormat factors_format{FactorModel::kind_name, save_factor_model, load_factor_model};
const ModelFormat codebook_format{CodebookModel::kind_name, save_codebook_model, load_codebook_model};

void save_kept_source(const Model& model, Archive& archive) {
  const auto* const transfer = dynamic_cast<const TransferModel*>(&model);
  if (transfer == nullptr || !transfer->parts().source || !transfer->parts().source->saved) return;
  const SourceView& source = *transfer->parts().source;
  archive.fields["has_source"] = true;
  archive.put("source.users", source.domain.users);
  archive.put("source.items", source.domain.items);
  archive.put("source.user_order", source.domain.user_order);
  archive.put("source.item_order", source.domain.item_order);
  archive.put("source.ratings", source.domain.known);
  archive.put("source.user_factors", source.user_factors);
  archive.put("source.item_factors", source.item_factors);
  save_memberships(archive, "source", source.memberships);
}

}  // namespace kindling
