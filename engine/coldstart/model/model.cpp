#include <numeric>

#include "coldstart/model/parts.hpp"
#include "core/limits.hpp"
#include "core/results.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "evaluation/ranking.hpp"
#include "kindling/error.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// How many singular values `matrices` finds.
constexpr Index shown_singular_values = 64;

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

WeightRow weight_row(const ColdStartParts& parts, const Trait& trait) {
  const auto [name, value] = parts.words_for(trait, true);
  if (trait.kind == Trait::Kind::person) return {.kind = WeightRow::Kind::link, .value = value};
  if (trait.kind == Trait::Kind::tag) return {.kind = WeightRow::Kind::tag, .value = value};
  if (trait.value.choice >= 0) return {.attribute = name, .value = value};
  const std::vector<double>& knots = parts.recommender.encoder.fields[trait.value.attribute].knots;
  return {.attribute = name, .range = Range{knots[trait.number], knots[trait.number + 1]}};
}

int liked_item(const ColdStartNames& names, const std::string& text) {
  if (const auto item = names.items.find(text)) return *item;
  const auto titled = std::ranges::find(names.titles, text);
  if (titled != names.titles.end() && !text.empty()) return static_cast<int>(titled - names.titles.begin());
  throw DataError(format("The model has no item {}. It has {}.", shown(text), listed(names.items.ids())));
}

}  // namespace

std::pair<std::string, std::string> ColdStartParts::words_for(const Trait& trait, bool as_column) const {
  if (trait.kind == Trait::Kind::person) return {"friend", names.people[trait.number]};
  if (trait.kind == Trait::Kind::tag) return {"tag", names.tags[trait.number]};
  const Attribute& attribute = names.schema[trait.value.attribute];
  if (trait.value.choice >= 0) return {attribute.name, attribute.choices[trait.value.choice]};
  if (!as_column) return {attribute.name, format("{}", trait.value.number)};
  const std::vector<double>& knots = recommender.encoder.fields[trait.value.attribute].knots;
  return {attribute.name, format("{} to {}", knots[trait.number], knots[trait.number + 1])};
}

std::string ColdStartParts::label_of(const Trait& trait, bool as_column) const {
  const auto [name, value] = words_for(trait, as_column);
  return name + ": " + value;
}

ColdStartModel::ColdStartModel(ColdStartParts parts) {
  parts.by_popularity = top_items(parts.recommender.popularity.rates, parts.recommender.items());
  parts.popularity_rank.resize(parts.by_popularity.size());
  for (int rank = 0; const int item : parts.by_popularity) parts.popularity_rank[item] = ++rank;
  parts_ = std::make_shared<const ColdStartParts>(std::move(parts));
}

const ColdStartSummary& ColdStartModel::summary() const { return parts_->summary; }

std::vector<GuessedAttribute> ColdStartModel::profile(const ProfileOptions& options) const {
  check_options(options);
  if (options.liked.empty()) throw UsageError(format("Name at least one item with {}.", mention("liked")));
  const Recommender& recommender = parts_->recommender;
  if (recommender.weights.terms.empty())
    throw DataError("This model ranks by popularity alone, so likes tell it nothing about attributes.");
  std::vector<int> liked;
  liked.reserve(options.liked.size());
  for (const std::string& text : options.liked) liked.push_back(liked_item(parts_->names, text));
  const Floats scores = trait_scores(recommender, liked);
  std::vector<GuessedAttribute> guesses;
  for (const int column : top_items(scores, options.top)) {
    const auto [attribute, value] = parts_->words_for(trait_of_column(recommender.encoder, column), true);
    guesses.push_back({attribute, value, scores[column]});
  }
  return guesses;
}

ColdStartMatrices ColdStartModel::matrices(const MatricesOptions& options) const {
  check_options(options);
  const auto& [recommender, names, objective, summary, by_popularity, popularity_rank] = *parts_;
  const Encoder& encoder = recommender.encoder;
  const std::vector<Index> columns = telling_columns(encoder, options.max_rows);
  const std::span items =
      std::span(by_popularity).first(std::min<std::size_t>(options.max_columns, by_popularity.size()));
  require_memory(40.0 * static_cast<double>(columns.size()) * static_cast<double>(items.size()), "These weights",
                 format("Lower {} or {}.", mention("max-rows"), mention("max-columns")));

  const Vector sigma = recommender.weights.singular_values(encoder.width(), shown_singular_values);
  ColdStartMatrices shown{.size = {encoder.width(), recommender.items()},
                          .singular_values = {sigma.begin(), sigma.end()},
                          .objective = objective,
                          .friends = commonest_ids(encoder, encoder.table_width(), names.people),
                          .tags = commonest_ids(encoder, encoder.first_tag(), names.tags)};
  if (summary.settings.rank) shown.rank = *summary.settings.rank;
  for (const Index column : columns) {
    const Trait trait = trait_of_column(encoder, column);
    shown.weights.rows.push_back(parts_->label_of(trait, true));
    shown.rows.push_back(weight_row(*parts_, trait));
  }
  for (const int item : items) {
    shown.weights.columns.push_back(names.item_label(item));
    shown.items.push_back(names.items[item]);
  }
  shown.effects = shown.weights;
  const Sparse picks =
      sparse_rows(std::ssize(columns), encoder.width(), [&](Index row, const auto& add) { add(columns[row], 1); });
  shown.weights.values = recommender.weights.decode_at(picks, items);
  shown.effects.values = recommender.weights.decode_at(lone_traits(encoder, columns), items);
  note_cut(std::ssize(columns), encoder.width(), "row", "max-rows", shown.notes);
  note_cut(std::ssize(items), recommender.items(), "item", "max-columns", shown.notes);
  return shown;
}

}  // namespace kindling
