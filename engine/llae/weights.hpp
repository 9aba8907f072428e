#pragma once

#include <span>
#include <variant>
#include <vector>

#include "core/sparse.hpp"
#include "kindling/matrix.hpp"
#include "linalg/stopping.hpp"

namespace kindling {

using Factor = std::variant<Rows, Sparse>;

/// The product of its factors: the first has a row an attribute, the last a column an item.
using Chain = std::vector<Factor>;

/// A linear map from attributes to item scores, intercept + W's. W is a sum of products that is never multiplied
/// out, because with many attributes and many items it would not fit in memory. Every method here gives one.
struct Weights {
  std::vector<Chain> terms{};
  Floats intercept{};  ///< one an item

  /// Eq. 15 without the intercept: users x attributes to users x items.
  Rows decode(const Sparse& attributes) const;

  /// The same for some of the items.
  Rows decode_at(const Sparse& attributes, std::span<const int> items) const;

  /// The other direction, W x: users x items to users x `attribute_count`.
  Rows encode(const Rows& likes, Index attribute_count) const;

  /// The largest, up to `count`.
  Vector singular_values(Index attribute_count, Index count) const;
};

/// How many users to score at once: enough for fast products, and few enough for a large catalogue.
Index scoring_batch(Index items);

/// What a method's solver returns.
struct LinearFit {
  Weights weights{};
  std::vector<double> objective{};  ///< after each pass, where the method has one
  StopReason stop = StopReason::converged;
};

/// Weights of one term. Its factors are moved in, which a braced list would not do.
template <class... Factors>
Weights chained(Floats intercept, Factors&&... factors) {
  Weights weights{.terms = std::vector<Chain>(1), .intercept = std::move(intercept)};
  (weights.terms[0].emplace_back(std::forward<Factors>(factors)), ...);
  return weights;
}

}  // namespace kindling
