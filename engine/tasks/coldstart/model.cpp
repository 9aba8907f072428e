#include "tasks/coldstart/model.hpp"

#include <algorithm>
#include <numeric>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "evaluation/ranking.hpp"
#include "kindling/error.hpp"
#include "linalg/sparse_rows.hpp"
#include "tasks/matrix_json.hpp"

namespace kindling {
namespace {

/// Up to `most` of the `count` people or tags from column `first` on, those that the most users have first.
std::vector<int> commonest(const Encoder& encoder, Index first, Index count, Index most) {
  const auto scale = encoder.scale.segment(first, count).array();
  return top_items(Floats((scale > 0).select(-scale, -1e9F)), most);
}

std::vector<std::string> commonest_ids(const Encoder& encoder, Index first, const IdMap& ids) {
  std::vector<std::string> common;
  for (const int number : commonest(encoder, first, ids.size(), 5000)) common.push_back(ids[number]);
  return common;
}

/// The table's columns in their order. The commonest friends and tags share the room that is left.
std::vector<Index> telling_columns(const Encoder& encoder, Index most) {
  std::vector<Index> columns(std::min(most, encoder.table_width()));
  std::iota(columns.begin(), columns.end(), 0);
  const Index tags = encoder.width() - encoder.first_tag();
  const Index room = most - std::ssize(columns);
  for (const int person : commonest(encoder, encoder.table_width(), encoder.people, room - std::min(tags, room / 2))) {
    columns.push_back(encoder.table_width() + person);
  }
  for (const int tag : commonest(encoder, encoder.first_tag(), tags, most - std::ssize(columns))) {
    columns.push_back(encoder.first_tag() + tag);
  }
  return columns;
}

int liked_item(const ColdStartNames& names, const std::string& text) {
  if (const auto item = names.items.find(text)) return *item;
  const auto titled = std::ranges::find(names.titles, text);
  if (titled != names.titles.end() && !text.empty()) return static_cast<int>(titled - names.titles.begin());
  throw DataError(format("The model has no item {}. It has {}.", shown(text), listed(names.items.ids())));
}

}  // namespace

ColdStartModel::ColdStartModel(Parts parts)
    : parts_(std::move(parts)),
      by_popularity_(top_items(parts_.recommender.popularity.rates, parts_.recommender.items())),
      popularity_rank_(by_popularity_.size()) {
  int rank = 0;
  for (const int item : by_popularity_) popularity_rank_[item] = ++rank;
}

std::pair<std::string, std::string> ColdStartModel::words_for(const Trait& trait, bool as_column) const {
  if (trait.kind == Trait::Kind::person) return {"friend", parts_.names.people[trait.number]};
  if (trait.kind == Trait::Kind::tag) return {"tag", parts_.names.tags[trait.number]};
  const Attribute& attribute = parts_.names.schema[trait.value.attribute];
  if (trait.value.choice >= 0) return {attribute.name, attribute.choices[trait.value.choice]};
  if (!as_column) return {attribute.name, format("{}", trait.value.number)};
  const std::vector<double>& knots = parts_.recommender.encoder.fields[trait.value.attribute].knots;
  return {attribute.name, format("{} to {}", knots[trait.number], knots[trait.number + 1])};
}

std::string ColdStartModel::label_of(const Trait& trait, bool as_column) const {
  const auto [name, value] = words_for(trait, as_column);
  return name + ": " + value;
}

Report ColdStartModel::profile(const Call& /*call*/, const ProfileOptions& options) const {
  if (options.liked.empty()) throw UsageError("Name at least one item with --liked.");
  if (parts_.recommender.weights.terms.empty()) {
    throw DataError("This model ranks by popularity alone, so likes tell it nothing about attributes.");
  }
  std::vector<int> liked;
  liked.reserve(options.liked.size());
  for (const std::string& text : options.liked) liked.push_back(liked_item(parts_.names, text));
  const Floats scores = trait_scores(parts_.recommender, liked);
  std::vector<Row> rows;
  for (const int column : top_items(scores, options.top)) {
    const auto [attribute, value] = words_for(trait_of_column(parts_.recommender.encoder, column), true);
    rows.push_back({attribute, value, double{scores[column]}});
  }
  return {.tables = {make_table("attributes", {"attribute", "value", "score"}, std::move(rows))}};
}

Report ColdStartModel::matrices(const Call& call, const MatricesOptions& options) const {
  const Recommender& recommender = parts_.recommender;
  const Encoder& encoder = recommender.encoder;
  const std::vector<Index> columns = telling_columns(encoder, options.max_rows);
  const std::vector<int> items(by_popularity_.begin(),
                               by_popularity_.begin() + std::min<Index>(options.max_columns, recommender.items()));
  require_memory(40.0 * static_cast<double>(columns.size()) * static_cast<double>(items.size()), "These weights",
                 "Lower --max-rows or --max-columns.");
  note_cut(std::ssize(columns), encoder.width(), "row", "max-rows", call.notes);
  note_cut(std::ssize(items), recommender.items(), "item", "max-columns", call.notes);
  const Sparse picks =
      sparse_rows(std::ssize(columns), encoder.width(), [&](Index row, const auto& add) { add(columns[row], 1); });

  std::vector<std::string> labels;
  labels.reserve(columns.size());
  for (const Index column : columns) labels.push_back(label_of(trait_of_column(encoder, column), true));
  std::vector<std::string> titles;
  std::vector<std::string> ids;
  for (const int item : items) {
    titles.push_back(parts_.names.item_label(item));
    ids.push_back(parts_.names.items[item]);
  }
  const Vector sigma = recommender.weights.singular_values(encoder.width(), 64);
  const Json& settings = parts_.details.at("settings");
  return {.summary = {"The matrices are in the JSON form of this result."},
          .details = {{"weights", matrix_json(recommender.weights.decode_at(picks, items), labels, titles)},
                      {"effects", matrix_json(recommender.weights.decode_at(lone_traits(encoder, columns), items),
                                              labels, titles)},
                      {"items", ids},
                      {"size", {{"rows", encoder.width()}, {"columns", recommender.items()}}},
                      {"singular_values", std::vector<double>(sigma.begin(), sigma.end())},
                      {"rank", settings.contains("rank") ? settings.at("rank") : Json()},
                      {"objective", parts_.objective},
                      {"friends", commonest_ids(encoder, encoder.table_width(), parts_.names.people)},
                      {"tags", commonest_ids(encoder, encoder.first_tag(), parts_.names.tags)}}};
}

}  // namespace kindling
