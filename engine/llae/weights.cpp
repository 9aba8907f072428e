#include "llae/weights.hpp"

#include "core/parallel.hpp"
#include "linalg/leading_eigen.hpp"
#include "linalg/sparse_products.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

Rows through_factor(const Rows& rows, const Factor& factor) {
  return std::visit([&](const auto& matrix) { return product(rows, matrix); }, factor);
}

Rows through_factor(const Sparse& rows, const Factor& factor) {
  const Rows* dense = std::get_if<Rows>(&factor);
  return dense != nullptr ? product(rows, *dense) : dense_product(rows, std::get<Sparse>(factor));
}

Rows back_through_factor(const Rows& rows, const Factor& factor) {
  if (const Rows* dense = std::get_if<Rows>(&factor)) return row_products(rows, *dense);
  return product(std::get<Sparse>(factor), Rows(rows.transpose())).transpose();
}

template <class Attributes>
Rows through_terms(const Weights& weights, const Attributes& attributes) {
  Rows sum = Rows::Zero(attributes.rows(), weights.intercept.size());
  for (const Chain& chain : weights.terms) {
    Rows rows = through_factor(attributes, chain.front());
    for (std::size_t factor = 1; factor < chain.size(); ++factor) rows = through_factor(rows, chain[factor]);
    sum += rows;
  }
  return sum;
}

}  // namespace

Index scoring_batch(Index items) { return std::clamp<Index>(1'000'000 / std::max<Index>(items, 1), 1, 48); }

Rows Weights::decode(const Sparse& attributes) const { return through_terms(*this, attributes); }

Rows Weights::decode_at(const Sparse& attributes, std::span<const int> items) const {
  Rows chosen(attributes.rows(), std::ssize(items));
  parallel_blocks(attributes.rows(), scoring_batch(intercept.size()), [&](Index first, Index count) {
    const Rows scores = decode(picked_rows(attributes, count, [first](Index row) { return first + row; }));
    for (Index place = 0; place < chosen.cols(); ++place)
      chosen.col(place).segment(first, count) = scores.col(items[place]);
  });
  return chosen;
}

Rows Weights::encode(const Rows& likes, Index attribute_count) const {
  Rows sum = Rows::Zero(likes.rows(), attribute_count);
  for (const Chain& chain : terms) {
    Rows rows = likes;
    for (std::size_t left = chain.size(); left > 0; --left) rows = back_through_factor(rows, chain[left - 1]);
    sum += rows;
  }
  return sum;
}

Vector Weights::singular_values(Index attribute_count, Index count) const {
  const auto apply = [&](const Rows& block) -> Rows {
    return through_terms(*this, encode(block.transpose(), attribute_count)).transpose();
  };
  count = std::min({count, attribute_count, intercept.size()});
  const Vector squares = leading_eigen(apply, intercept.size(), count, {.most_passes = 10}).values;
  Vector values = Vector::Zero(count);
  values.head(squares.size()) = squares.cwiseSqrt();
  return values;
}

}  // namespace kindling
