#include "coldstart/model/parts.hpp"
#include "core/text.hpp"
#include "storage/formats.hpp"

namespace kindling {
namespace {

std::string factor_name(std::size_t term, std::size_t factor) { return format("weights.{}.{}", term, factor); }

void save_weights(const Weights& weights, Archive& archive) {
  Json& terms = archive.fields["terms"] = Json::array();
  for (std::size_t term = 0; term < weights.terms.size(); ++term) {
    std::vector<std::string> forms;
    for (const Factor& factor : weights.terms[term]) {
      std::visit([&](const auto& matrix) { archive.put(factor_name(term, forms.size()), matrix); }, factor);
      forms.emplace_back(std::holds_alternative<Rows>(factor) ? "dense" : "sparse");
    }
    terms.push_back(forms);
  }
  archive.put("intercept", weights.intercept);
}

Weights load_weights(const Archive& archive, Index attributes, Index items) {
  Weights weights{.intercept = archive.floats("intercept", items)};
  for (const Json& forms : archive.fields.at("terms")) {
    Chain chain;
    Index rows = attributes;
    for (const Json& form : forms) {
      const std::string name = factor_name(weights.terms.size(), chain.size());
      if (form == "dense") {
        chain.emplace_back(archive.rows(name, rows, Archive::any));
      } else {
        chain.emplace_back(archive.sparse(name, rows, Archive::any));
      }
      rows = std::visit([](const auto& matrix) { return matrix.cols(); }, chain.back());
      archive.require(rows < 100'000'000, "a factor of its weights is too wide");
    }
    archive.require(!chain.empty() && rows == items, "its weights do not end in its items");
    weights.terms.push_back(std::move(chain));
  }
  return weights;
}

Encoder load_encoder(const Archive& archive, const ColdStartNames& names) {
  const Json& stored = archive.fields.at("encoder");
  std::vector<std::vector<double>> knots = stored.at("knots").get<std::vector<std::vector<double>>>();
  archive.require(knots.size() == names.schema.size(), "its encoding does not match its attributes");
  Encoder encoder{.fields = table_fields(names.schema, std::move(knots)),
                  .people = names.people.size(),
                  .link_length = stored.at("link_length").get<float>(),
                  .tag_length = stored.at("tag_length").get<float>(),
                  .raw = stored.at("raw").get<bool>()};
  encoder.centre = archive.floats("centre", columns_of(encoder.fields));
  encoder.scale = archive.floats("scale", encoder.first_tag() + names.tags.size());
  return encoder;
}

Neighbours load_neighbours(const Archive& archive, const Recommender& recommender) {
  Neighbours neighbours{.likes = archive.sparse("likes", Archive::any, recommender.items())};
  const Index users = neighbours.likes.rows();
  neighbours.followers = archive.sparse("followers", Archive::any, users);
  neighbours.holders = archive.sparse("holders", recommender.encoder.width(), users);
  const Index people = neighbours.followers.rows();
  archive.require(people == 0 || (people == recommender.encoder.people && people >= users),
                  "its links do not match its users");
  return neighbours;
}

void save_coldstart(const Model& model, Archive& archive) {
  const ColdStartParts& parts = dynamic_cast<const ColdStartModel&>(model).parts();
  const Recommender& recommender = parts.recommender;
  const Encoder& encoder = recommender.encoder;
  Json knots = Json::array();
  for (const Encoder::Field& field : encoder.fields) knots.push_back(field.knots);
  save_summary(parts.summary, archive);
  archive.fields.update({{"objective", parts.objective},
                         {"plain", recommender.blend.plain},
                         {"neighbours", recommender.neighbours.has_value()},
                         {"encoder",
                          {{"knots", knots},
                           {"link_length", encoder.link_length},
                           {"tag_length", encoder.tag_length},
                           {"raw", encoder.raw}}}});
  archive.put("items", parts.names.items);
  archive.put("titles", parts.names.titles);
  archive.put("people", parts.names.people);
  archive.put("tags", parts.names.tags);
  archive.put("centre", encoder.centre);
  archive.put("scale", encoder.scale);
  archive.put("popularity", recommender.popularity.rates);
  archive.put("blend", recommender.blend.coefficients);
  save_weights(recommender.weights, archive);
  if (!recommender.neighbours) return;
  archive.put("likes", recommender.neighbours->likes);
  archive.put("followers", recommender.neighbours->followers);
  archive.put("holders", recommender.neighbours->holders);
}

std::shared_ptr<const Model> load_coldstart(const Archive& archive) {
  const Json& fields = archive.fields;
  ColdStartParts parts{.objective = fields.at("objective").get<std::vector<double>>(),
                       .summary = load_summary<ColdStartSummary>(archive)};
  parts.names = {.schema = parts.summary.attributes,
                 .items = archive.ids("items"),
                 .titles = archive.texts("titles", Archive::any),
                 .people = archive.ids("people"),
                 .tags = archive.ids("tags")};
  const Index items = parts.names.items.size();
  archive.require(items > 0 && (parts.names.titles.empty() || std::ssize(parts.names.titles) == items),
                  "its titles do not match its items");

  Recommender& recommender = parts.recommender;
  recommender.encoder = load_encoder(archive, parts.names);
  recommender.weights = load_weights(archive, recommender.encoder.width(), items);
  recommender.popularity = BaseRates(archive.floats("popularity", items));
  archive.require(recommender.popularity.log_odds.allFinite(), "its like rates are out of range");
  if (fields.at("neighbours").get<bool>()) recommender.neighbours = load_neighbours(archive, recommender);
  recommender.blend = {
      .plain = fields.at("plain").get<bool>(),
      .coefficients = archive.floats("blend", (1 + recommender.signals()) * Blend::coefficients_a_part)};
  return std::make_shared<const ColdStartModel>(std::move(parts));
}

}  // namespace

const ModelFormat coldstart_format{ColdStartModel::kind_name, save_coldstart, load_coldstart};

}  // namespace kindling
