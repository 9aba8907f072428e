#pragma once

#include "core/random.hpp"
#include "factorization/rating_matrix.hpp"

namespace kindling {

// The E-step of soft transfer, by belief propagation. Along each rating a user tells the item what the user's *other*
// ratings say of their cluster, and the item answers likewise. So no rating ever confirms itself, which is how hard
// assignment, and mean-field inference too, come to overfit sparse rows.

/// Each user clusters x item clusters: a rating, less its offsets, is Normal(mean, variance) in its cell.
struct CellModel {
  Rows means;
  Rows variances;
};

/// Each user clusters x item clusters: the expected number of ratings in the cell, their sum and their squares.
struct CellStatistics {
  Rows counts;
  Rows sums;
  Rows squares;
};

class Beliefs {
 public:
  /// Every user starts near `user_shares`: where all clusters have one mean, only the noise tells them apart.
  Beliefs(const RatingMatrix& ratings, const Floats& user_shares, Index item_clusters, Random random);

  /// Updates the items, then the users. `residuals` has a number a rating, in the order of `by_user`.
  CellStatistics update(const Eigen::ArrayXf& residuals, const CellModel& cells, const Floats& user_shares,
                        const Floats& item_shares);

  /// Rows x clusters: the probabilities.
  Rows memberships(Side side) const;

  /// For each rating, the cell that all the other ratings lead one to expect.
  const Eigen::ArrayXf& expected_cells() const { return expected_cells_; }

  /// The memory that one of these takes, in bytes.
  static double size_for(const RatingMatrix& ratings, Index clusters);

 private:
  template <int Width>
  class Pass;

  const RatingMatrix& ratings_;
  Index user_clusters_;
  Index item_clusters_;
  std::vector<int> places_;  ///< for each rating of `by_item`, its place in `by_user`
  Rows messages_;            ///< ratings x padded clusters: the last word along each, the user's or the item's
  Rows users_;
  Rows items_;
  Eigen::ArrayXf expected_cells_;
};

}  // namespace kindling
