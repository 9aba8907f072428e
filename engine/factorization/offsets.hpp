#pragma once

#include "factorization/estimate.hpp"

namespace kindling {

/// The offsets of the users, or of the items, each with a normal prior around zero.
struct SideOffsets {
  Floats values;
  Floats variances;  ///< of the posterior
  float prior_variance = 0;
};

/// rating = mean + user offset + item offset + noise. It is the baseline, and what the methods without
/// offsets of their own fall back on for a user or an item with no ratings.
struct Offsets {
  float mean = 0;
  float noise = 1;  ///< a variance
  SideOffsets users;
  SideOffsets items;

  Estimate estimate(int user, int item) const;
  Offsets for_new_user(const RatedLine& ratings) const;
};

/// Learns by EM how far to shrink the offsets, so there is nothing to tune.
Offsets fit_offsets(const RatingMatrix& ratings);

}  // namespace kindling
