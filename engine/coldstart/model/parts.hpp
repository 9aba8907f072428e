#pragma once

#include "coldstart/scoring/explanation.hpp"
#include "kindling/coldstart.hpp"

namespace kindling {

/// What the numbers of a `Community` stand for.
struct ColdStartNames {
  AttributeSchema schema{};
  IdMap items{};
  std::vector<std::string> titles{};  ///< one an item, or none
  IdMap people{};                     ///< empty without links
  IdMap tags{};

  /// The title, or else the id.
  const std::string& item_label(Index item) const {
    return titles.empty() || titles[item].empty() ? items[item] : titles[item];
  }
};

struct ColdStartParts {
  Recommender recommender{};
  ColdStartNames names{};
  std::vector<double> objective{};
  ColdStartSummary summary{};
  /// The items from the most popular down, and each one's place there from 1. The model derives them.
  std::vector<int> by_popularity{};
  std::vector<int> popularity_rank{};

  /// "age" and "24", "friend" and an id. A column of S' that is a ramp of a number has the ramp's range for its value.
  std::pair<std::string, std::string> words_for(const Trait& trait, bool as_column) const;
  std::string label_of(const Trait& trait, bool as_column) const;
};

}  // namespace kindling
