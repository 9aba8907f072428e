#pragma once

#include <cstdint>

#include "factorization/rating_matrix.hpp"

namespace kindling {

/// What a fit is for, which decides how long it samples.
enum class Purpose : std::uint8_t {
  tuning,   ///< to compare settings
  testing,  ///< to measure the error, which settles long before single predictions do
  keeping,  ///< to predict with, so that on small data the seed hardly moves any prediction
};

struct ChainPlan {
  int width = 8;  ///< the offset and the factors: 8 or 16
  int burn_in = 0;
  int windows = 1;
  int window_length = 1;
};

/// For each of the target-only model's Markov chains.
ChainPlan chain_plan(const RatingMatrix& ratings, Purpose purpose);

/// Of a factorisation with offsets. On little data, enough of them to forget the random start.
int factor_passes(const RatingMatrix& ratings);

/// A rating fit's passes are a budget. It counts as still moving if its last one changed the objective by more than
/// this share, which in a squared error is about 1% of the RMSE.
constexpr double negligible_rating_gain = 0.02;

/// How many fits soft transfer averages.
int ensemble_members(const RatingMatrix& ratings, Purpose purpose);

/// Members beyond this many use a clustering of the source again.
constexpr int most_clusterings = 16;

}  // namespace kindling
