#pragma once

#include "codebook/beliefs.hpp"
#include "codebook/codebook.hpp"
#include "factorization/offsets.hpp"
#include "linalg/stopping.hpp"

namespace kindling {

/// One codebook adapted to a target. With ratings in standard deviations from the target's mean,
///
///     y(u, i) ~ Normal(means(k, l) + b(u) + c(i), variances(k, l))
///
/// where user u belongs to each cluster k, and item i to each cluster l, with some probability.
struct SoftTransfer {
  float centre = 0;
  float spread = 1;
  CellModel cells;
  Floats user_shares;  ///< the prior of a new user
  Rows users;          ///< users x user clusters: probabilities
  Rows items;          ///< items x item clusters
  Offsets offsets;     ///< b and c
  /// After each pass, the mean squared error of predicting each known rating from the others.
  std::vector<double> objective{};
  StopReason stop = StopReason::converged;

  /// Items x user clusters: the expected cell, and its expected square with the noise. `prepare` derives them.
  Rows item_means{};
  Rows item_squares{};

  void prepare();
  Estimate estimate(int user, int item) const;
  Floats ratings_of(int user) const;
  SoftTransfer for_new_user(const RatedLine& ratings) const;
};

struct SoftSettings {
  double strength = 100;
  /// Offsets and clusters compete to explain who rates high, and whichever is fitted first keeps most of it. Clusters
  /// first is right where users come in a few kinds, offsets first where they vary smoothly.
  bool offsets_first = false;
  std::uint64_t seed = 1;
};

/// EM. The source's codebook, shifted and stretched to fit, is a prior that counts for `strength` ratings in each
/// cell, so the target's own ratings can outweigh it.
SoftTransfer fit_soft_transfer(const RatingMatrix& target, const Codebook& codebook, const SoftSettings& settings,
                               const Progress& progress = {});

}  // namespace kindling
