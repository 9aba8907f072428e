#pragma once

#include "factorization/similar_items.hpp"

namespace kindling {

/// The best that the target's ratings can do alone: Bayesian factors, corrected from similar items.
struct TargetOnly {
  BayesianFactors factors;
  SimilarItems similar;

  /// `similar_weight` multiplies the correction.
  Estimate estimate(int user, int item, double similar_weight) const;
  Floats ratings_of(int user, double similar_weight) const;
  TargetOnly for_new_user(const RatedLine& ratings) const;
};

TargetOnly fit_target_only(const RatingMatrix& ratings, Purpose purpose, std::uint64_t seed,
                           const Progress& progress = {});

}  // namespace kindling
