#include "coldstart/scoring/explanation.hpp"

#include <algorithm>
#include <numeric>

#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// The user's row of S' taken apart, with a row for each value of their profile and then for each of `others`.
Sparse trait_rows(const Encoder& encoder, const Profile& profile, const std::vector<std::pair<Index, float>>& others) {
  const Sparse parts = encoder.encode_parts(profile);
  return sparse_rows(std::ssize(profile) + std::ssize(others), encoder.width(), [&](Index trait, const auto& add) {
    if (trait >= std::ssize(profile)) {
      const auto& [column, value] = others[trait - std::ssize(profile)];
      add(column, value);
      return;
    }
    for (Sparse::InnerIterator entry(parts, trait); entry; ++entry) add(entry.index(), entry.value());
  });
}

/// The linear map's part of the logit, per unit of W's. The traits share the part in proportion to their terms.
Vector logit_per_score(const Blend& blend, const Evidence& evidence, const BaseRates& base) {
  // The part is 0 at 0, so near there the ratio is its slope. A small score finds that without dividing by zero.
  const Floats least = 1e-3F * base.rates;
  const Floats& lift = evidence.lifts[0];
  const Floats lift_or_least = (lift.array().abs() < least.array()).select(least, lift);
  return blend.signal_part(0, lift_or_least, base, evidence.confidence).cwiseQuotient(lift_or_least).cast<double>();
}

}  // namespace

Trait trait_of_column(const Encoder& encoder, Index column) {
  if (column >= encoder.first_tag()) return {.kind = Trait::Kind::tag, .number = column - encoder.first_tag()};
  if (column >= encoder.table_width()) return {.kind = Trait::Kind::person, .number = column - encoder.table_width()};
  const auto after = std::ranges::upper_bound(encoder.fields, column, {}, &Encoder::Field::first);
  const int attribute = static_cast<int>(after - encoder.fields.begin()) - 1;
  const Encoder::Field& field = encoder.fields[attribute];
  const int place = static_cast<int>(column) - field.first;
  if (field.knots.empty()) return {.value = {.attribute = attribute, .choice = place}};
  const double middle = (field.knots[place] / 2) + (field.knots[place + 1] / 2);
  return {.value = {.attribute = attribute, .number = middle}, .number = place};
}

Sparse lone_traits(const Encoder& encoder, std::span<const Index> columns) {
  std::vector<AttributeValue> values;
  for (const Index column : columns) {
    if (column < encoder.table_width()) values.push_back(trait_of_column(encoder, column).value);
  }
  const Sparse alone = encoder.encode_alone(values);
  Index next = 0;
  return sparse_rows(std::ssize(columns), encoder.width(), [&](Index row, const auto& add) {
    if (columns[row] >= encoder.table_width()) return add(columns[row], 1);
    for (Sparse::InnerIterator entry(alone, next++); entry; ++entry) add(entry.index(), entry.value());
  });
}

Explanation explain(const Recommender& recommender, const SideInfo& side, const std::optional<Evidence>& evidence,
                    const Floats& logits, std::span<const int> items) {
  const Index count = std::ssize(items);
  Explanation parts{.of_traits = Matrix(0, count), .of_neighbours = Matrix(0, count), .of_popularity = Vector(count)};
  for (Index place = 0; place < count; ++place) parts.of_popularity[place] = logits[items[place]];
  if (!evidence) return parts;

  const Encoder& encoder = recommender.encoder;
  for (const AttributeValue& value : side.profiles[0]) parts.traits.push_back({.value = value});
  const Sparse encoded = encoder.encode(side);
  std::vector<std::pair<Index, float>> others;
  for (Sparse::InnerIterator entry(encoded, 0); entry; ++entry) {
    if (entry.index() < encoder.table_width()) continue;
    others.emplace_back(entry.index(), entry.value());
    parts.traits.push_back(trait_of_column(encoder, entry.index()));
  }

  const Evidence shown = evidence->at(items);
  const BaseRates base = recommender.popularity.at(items);
  parts.of_traits = recommender.weights.decode_at(trait_rows(encoder, side.profiles[0], others), items).cast<double>() *
                    logit_per_score(recommender.blend, shown, base).asDiagonal();
  parts.of_neighbours.resize(std::ssize(shown.lifts) - 1, count);
  for (Index signal = 1; signal < std::ssize(shown.lifts); ++signal) {
    const Floats part = recommender.blend.signal_part(signal, shown.lifts[signal], base, shown.confidence);
    parts.of_neighbours.row(signal - 1) = part.cast<double>().transpose();
  }
  // What is left is the logit of a user of whom every signal is average.
  for (Index place = 0; place < count; ++place) {
    parts.of_popularity[place] -= parts.of_traits.col(place).sum() + parts.of_neighbours.col(place).sum();
  }
  return parts;
}

Floats trait_scores(const Recommender& recommender, std::span<const int> liked) {
  const Encoder& encoder = recommender.encoder;
  Rows likes = Rows::Zero(1, recommender.items());
  for (const int item : liked) likes(0, item) = 1;
  // Against an average user with as many likes. A short list would otherwise point to whoever likes little.
  const Floats& rates = recommender.popularity.rates;
  likes -= (likes.sum() / rates.sum()) * rates.transpose();

  const Floats encoded = recommender.weights.encode(likes, encoder.width()).transpose();
  Floats scores = encoded.cwiseProduct(encoder.scale);
  std::vector<Index> columns(encoder.table_width());
  std::iota(columns.begin(), columns.end(), 0);
  scores.head(encoder.table_width()) = lone_traits(encoder, columns) * encoded;
  return scores;
}

}  // namespace kindling
