#pragma once

#include "data/canonical_ratings.hpp"
#include "factorization/estimate.hpp"
#include "storage/archive.hpp"
#include "tasks/task.hpp"

namespace kindling {

/// The users, items and ratings that a model was fitted on. In its matrices the row after the last id is the stranger.
struct Domain {
  IdMap users;
  IdMap items;
  std::vector<std::string> titles;  ///< one an item, or none
  Sparse known;                     ///< (users + 1) x (items + 1)
  RatingScale scale;
  double interval_width = normal_interval_width;
  /// The numbers of the users and of the items in the order of their file, which is how answers list them.
  std::vector<int> user_order{};
  std::vector<int> item_order{};

  void save(Archive& archive) const;
  static Domain load(const Archive& archive);
};

/// With the call's titles, if it has any.
Domain domain_of(const CanonicalRatings& read, const RatingMatrix& ratings, const Call& call);

/// `texts` has one for each number in `order`, or none.
std::vector<std::string> in_order(const std::vector<std::string>& texts, const std::vector<int>& order);

/// A permutation of `count` numbers. Before format version 3, ids were numbered as they were listed.
std::vector<int> load_order(const Archive& archive, const std::string& name, int count);

}  // namespace kindling
