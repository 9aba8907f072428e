#pragma once

#include "factorization/estimate.hpp"
#include "factorization/sampling_plan.hpp"
#include "kindling/progress.hpp"

namespace kindling {

/// The posterior of the users, or of the items.
struct SampledSide {
  Rows rows;         ///< rows x (windows * width): for each window the mean offset, then the mean factors
  Floats noises;     ///< a rating's noise variance is its user's times its item's
  Floats variances;  ///< the variance that not knowing the row exactly adds
};

/// The target-only model: Bayesian PMF, averaged over Gibbs samples, so there is no penalty or rank to tune.
/// Which items a user chose to rate, and how many, move the prior of their factors, and likewise for items.
/// Each user and item has its own noise level. All numbers are in standard deviations from the mean rating.
///
/// Factors can rotate and swap as sampling goes on, so samples are averaged only within short windows, and it
/// is the windows' predictions that are averaged.
struct BayesianFactors {
  float centre = 0;
  float spread = 1;
  SampledSide users;
  SampledSide items;

  // The prior of a new user.
  Rows prior_means;  ///< windows x width
  Rows prior_precisions;
  float usual_noise = 1;

  Estimate estimate(int user, int item) const;
  Floats ratings_of(int user) const;
  BayesianFactors for_new_user(const RatedLine& ratings) const;
};

/// Completes one window from the last draws of its rows. A new user is taken to be like the known ones, and a row with
/// no ratings like those with the fewest. The chain's own priors will not do: they hold only given a row's ratings.
BayesianFactors with_unseen_rows(BayesianFactors window, const RatingMatrix& ratings, const Rows& user_draws,
                                 const Rows& item_draws);

BayesianFactors fit_bayesian_factors(const RatingMatrix& ratings, Purpose purpose, std::uint64_t seed,
                                     const Progress& progress = {});

}  // namespace kindling
