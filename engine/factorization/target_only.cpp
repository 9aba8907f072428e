#include "factorization/target_only.hpp"

namespace kindling {

Estimate TargetOnly::estimate(int user, int item, double similar_weight) const {
  Estimate estimate = factors.estimate(user, item);
  estimate.similar_items = similar_weight * similar.correction(user, item);
  return estimate;
}

Floats TargetOnly::ratings_of(int user, double similar_weight) const {
  return factors.ratings_of(user) + static_cast<float>(similar_weight) * similar.corrections_of(user);
}

TargetOnly TargetOnly::for_new_user(const RatedLine& ratings) const {
  BayesianFactors placed = factors.for_new_user(ratings);
  Sparse residuals = residuals_of(single_line(ratings, similar.weights.rows()), placed);
  return {std::move(placed), {similar.weights, std::move(residuals)}};
}

TargetOnly fit_target_only(const RatingMatrix& ratings, Purpose purpose, std::uint64_t seed, const Progress& progress) {
  BayesianFactors factors = fit_bayesian_factors(ratings, purpose, seed, progress.part(0, 0.9));
  Sparse residuals = residuals_of(ratings.by_user, factors);
  return {std::move(factors), {item_similarities(ratings, progress.part(0.9, 1)), std::move(residuals)}};
}

}  // namespace kindling
