#pragma once

#include <span>

#include "coldstart/scoring/recommender.hpp"

namespace kindling {

/// One thing that is known of a user, or that might be.
struct Trait {
  enum class Kind : std::uint8_t { value, person, tag };

  Kind kind = Kind::value;
  AttributeValue value{};
  Index number = 0;  ///< of the person or the tag; for a guessed number, of its ramp
};

/// The parts of one user's logits for some items. Each column of the three adds up to that item's logit.
struct Explanation {
  std::vector<Trait> traits{};  ///< the attribute values first
  Matrix of_traits{};           ///< traits x items
  Matrix of_neighbours{};       ///< neighbours' signals x items
  Vector of_popularity{};
};

/// `side` holds one user, and `logits` are theirs for all items.
Explanation explain(const Recommender& recommender, const SideInfo& side, const std::optional<Evidence>& evidence,
                    const Floats& logits, std::span<const int> items);

/// What column `column` of S' stands for. A ramp stands for the number half-way up it.
Trait trait_of_column(const Encoder& encoder, Index column);

/// A row of S' for each of `columns`: that of a user of whom only the column's trait is known. A table's columns are
/// centred and a number fills every ramp below it, so this is not just a 1 in that column.
Sparse lone_traits(const Encoder& encoder, std::span<const Index> columns);

/// The encoder's direction: for each column of S', how strongly the liked items point to its trait.
Floats trait_scores(const Recommender& recommender, std::span<const int> liked);

}  // namespace kindling
