#pragma once

#include "tasks/archive.hpp"
#include "tasks/task.hpp"
#include "transfer/estimate.hpp"

namespace kindling {

/// The users, items and ratings that a model was fitted on. In its matrices the row after the last id is the stranger.
struct Domain {
  IdMap users;
  IdMap items;
  std::vector<std::string> titles;  ///< one an item, or none
  Sparse known;                     ///< (users + 1) x (items + 1)
  RatingScale scale;
  double interval_width = normal_interval_width;

  void save(Archive& archive) const;
  static Domain load(const Archive& archive);
};

/// With the call's titles, if it has any.
Domain domain_of(const Ratings& read, const RatingMatrix& ratings, const Call& call);

}  // namespace kindling
