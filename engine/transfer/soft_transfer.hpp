#pragma once

#include "transfer/codebook.hpp"
#include "transfer/estimate.hpp"
#include "transfer/soft_memberships.hpp"

namespace kindling {

/// One codebook adapted to a target, whose users and items belong to every cluster with some probability and have
/// offsets of their own. Cells and offsets are in standard deviations from the target's mean.
struct SoftTransfer {
  float centre = 0;
  float spread = 1;
  Rows means;  ///< user clusters x item clusters
  Rows variances;
  MembershipPrior user_prior;
  Rows users;  ///< users x user clusters: probabilities
  Floats user_offsets;
  Moments items;
  std::vector<double> objective{};  ///< the negative evidence bound, a rating, after each pass

  /// Items x user clusters: the expected cell and the expected squared rating. `prepare` derives them from the rest.
  Rows item_means{};
  Rows item_squares{};
  Floats item_offsets{};

  void prepare();
  Estimate estimate(int user, int item) const;
  Floats ratings_of(int user) const;
  SoftTransfer for_new_user(const RatedLine& ratings) const;
};

/// Mean-field EM. The source's codebook, shifted and stretched to fit, is a prior that counts for `strength`
/// ratings in each cell, so the target's own ratings can outweigh it.
SoftTransfer fit_soft_transfer(const RatingMatrix& target, const Codebook& codebook, double strength, Random random,
                               const Progress& progress = {});

}  // namespace kindling
