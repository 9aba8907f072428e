#pragma once

#include "core/random.hpp"
#include "factorization/bayesian_factors.hpp"

namespace kindling {

/// How many ratings at the usual noise level a user's prior is worth.
constexpr float user_noise_weight = 16;

/// Runs one Markov chain on one thread, and returns a model of one window for each of its windows. An `antithetic`
/// chain takes the opposite noise from the same `random`, so that the two chains' errors largely cancel.
std::vector<BayesianFactors> run_gibbs_chain(const RatingMatrix& ratings, const ChainPlan& plan, Random random,
                                             bool antithetic, const Progress& progress);

}  // namespace kindling
