#pragma once

#include "core/random.hpp"
#include "transfer/bayesian_factors.hpp"

namespace kindling {

/// How many ratings at the usual noise level a user's prior is worth.
constexpr float user_noise_weight = 16;

struct ChainPlan {
  int width = 8;  ///< the offset and the factors: 8 or 16
  int burn_in = 0;
  int windows = 1;
  int window_length = 1;
};

/// Runs one Markov chain on one thread, and returns a model of one window for each of its windows.
std::vector<BayesianFactors> run_gibbs_chain(const RatingMatrix& ratings, const ChainPlan& plan, Random random,
                                             const Progress& progress);

}  // namespace kindling
