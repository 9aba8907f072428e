#pragma once

#include "codebook/codebook.hpp"
#include "factorization/offsets.hpp"
#include "linalg/stopping.hpp"

namespace kindling {

/// The paper's method: each target user and item belongs to one cluster, and a rating is its pair's cell (Eq. 8).
struct HardTransfer {
  Rows codebook;  ///< user clusters x item clusters, on the target's scale
  Memberships memberships;
  Offsets offsets;                  ///< for those who have no cluster
  std::vector<double> objective{};  ///< Eq. 7 after each pass of the best start
  StopReason stop = StopReason::converged;

  Estimate estimate(int user, int item) const;
  HardTransfer for_new_user(const RatedLine& ratings) const;
};

/// Minimises Eq. 7, |(Y - U C V') o W|^2, over the users' and the items' clusters in turn, from several starts.
HardTransfer fit_hard_transfer(const RatingMatrix& target, const Codebook& codebook, std::uint64_t seed,
                               const Progress& progress = {});

}  // namespace kindling
