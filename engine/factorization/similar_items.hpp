#pragma once

#include "factorization/bayesian_factors.hpp"

namespace kindling {

/// A few factors cannot hold many small groups, such as the books of one series. But the same people rate such
/// items, and how far a user's rating of one beat the factors' prediction says much about the others.
struct SimilarItems {
  Sparse weights;    ///< items x items, symmetric
  Sparse residuals;  ///< users x items: each known rating minus the factors' prediction

  /// Over the user's rated items j: sum of weight(item, j) residual(user, j) / (sum of weight(item, j) + shrinkage).
  double correction(int user, int item) const;
  Floats corrections_of(int user) const;
};

/// The squared correlation of who rated the two items, for each item's closest few.
Sparse item_similarities(const RatingMatrix& ratings, const Progress& progress = {});

/// `known` is users x items.
Sparse residuals_of(const Sparse& known, const BayesianFactors& factors);

}  // namespace kindling
