#pragma once

#include <array>

#include "transfer/rating_matrix.hpp"

namespace kindling {

// The E-step of soft transfer. With ratings in standard deviations from their mean, the model is
//
//     y(u, i) ~ Normal(means(k_u, l_i) + b_u + c_i, variances(k_u, l_i))
//
// A row's cluster and its offset explain the same thing, so their posterior is joint: a probability q(k), and given
// k a normal offset. What the other side needs of it are three vectors over the clusters: q, q E[b] and q E[b^2].

/// Each rows x clusters, padded with zeros: q, q E[offset | cluster] and q E[offset^2 | cluster].
using Moments = std::array<Rows, 3>;

/// What a row of one side is believed to be before its ratings are seen.
struct MembershipPrior {
  Floats shares;  ///< of the clusters
  float offset_variance = 0;
};

/// One side's posteriors, and the sums over them that the M-step and the objective need.
struct SideUpdate {
  Moments moments;
  double log_evidence = 0;  ///< of the ratings, given the other side
  double divergence = 0;    ///< of the posteriors from the prior
  double rated_rows = 0;
  double offset_squares = 0;
  Floats sizes{};  ///< of the clusters
  /// If asked for, each this side's clusters x the other's: the expected number of ratings in the cell, and the
  /// sums of (y - b - c) and of its square.
  std::array<Rows, 3> cells{};
};

/// The columns that `Moments` need for this many clusters on the larger side.
Index padded_clusters(Index clusters);

struct SoftCells {
  Rows means;  ///< the other side's clusters x this side's
  Rows variances;
  float centre = 0;
  float spread = 1;
};

SideUpdate update_memberships(const Sparse& lines, const Moments& other, const SoftCells& cells,
                              const MembershipPrior& prior, bool sum_cells);

}  // namespace kindling
