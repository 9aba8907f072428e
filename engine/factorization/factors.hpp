#pragma once

#include <cstdint>
#include <vector>

#include "factorization/rating_matrix.hpp"
#include "kindling/progress.hpp"
#include "kindling/ratings.hpp"
#include "linalg/stopping.hpp"

namespace kindling {

struct FactorSettings {
  Factorization factorization = Factorization::pmf;
  int factors = 15;
  double lambda = 1;
  bool offsets = true;  ///< the paper has none
  int passes = 10;
  std::uint64_t seed = 1;

  bool operator==(const FactorSettings&) const = default;
};

/// Settings that suit the amount and the scale of the data, without validation.
FactorSettings default_factor_settings(const RatingMatrix& ratings, Factorization factorization, bool offsets);

/// score(u, i) = centre + users(u, 0) + items(i, 0) + the product of the other columns.
/// PMF's score is the rating. MMMF's rating is the level numbered by how many of the user's thresholds it passes.
struct Factors {
  FactorSettings settings;
  RatingScale scale;
  float centre = 0;
  Rows users;       ///< users x (1 + factors), the offset first
  Rows items;       ///< items x (1 + factors)
  Rows thresholds;  ///< users x (levels - 1); no columns for PMF
  Floats usual_thresholds;
  std::vector<double> objective{};             ///< after each pass
  StopReason stop = StopReason::budget_spent;  ///< it has no tolerance, and takes all its passes

  float score(Index user, Index item) const;
  double rating(float score, const Eigen::Ref<const Floats>& user_thresholds) const;
  double predict(Index user, Index item) const { return rating(score(user, item), thresholds.row(user)); }

  /// The same items with one user, who gave `ratings`.
  Factors for_new_user(const RatedLine& ratings) const;
};

/// Small random factors, with the centre and the thresholds that suit the ratings.
Factors starting_factors(const RatingMatrix& ratings, const FactorSettings& settings);

/// Minimises, by turns over the users and the items,
///
///     PMF (Eq. 6):   1/2 sum (y - score)^2                + lambda/2 (|U|^2 + |V|^2)
///     MMMF (Eq. 2):  sum over a of h(T (theta_a - score)) + lambda/2 (|U|^2 + |V|^2)
///
/// with the smooth hinge h. Offsets, and thresholds that stray from the usual ones, have small penalties of their own.
Factors factorise(const RatingMatrix& ratings, const FactorSettings& settings, const Progress& progress = {});

/// The objective at `model`, and its gradient as the solver computes it, in the shapes of `Factors`. It lets a
/// numerical gradient check the solver.
struct FactorGradient {
  double objective = 0;
  Rows users;
  Rows items;
  Rows thresholds;
};

FactorGradient factor_gradient(const RatingMatrix& ratings, const Factors& model);

}  // namespace kindling
