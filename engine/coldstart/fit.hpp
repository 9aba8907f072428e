#pragma once

#include "coldstart/tuning/tuning.hpp"

namespace kindling {

/// How the whole method did on users who had no part in its settings, its logistic step or its weights.
struct ValidationScore {
  Index users = 0;
  double map = 0;  ///< from 0 to 1
  double popularity_map = 0;
  Interval gain{};
};

struct ColdStartFit {
  Recommender recommender{};
  Tuning tuning{};
  std::vector<double> objective{};  ///< after each pass
  std::optional<ValidationScore> validation{};
  StopReason stop = StopReason::converged;  ///< the worse of the final solve's and the logistic step's
};

/// Sets some users aside to be scored, tunes and fits the logistic step on the others, and then fits the method on
/// everybody. With `scored` off, the result has no validation score.
ColdStartFit tune_and_fit_cold_start(const Community& community, const ColdStartPlan& plan,
                                     const Progress& progress = {}, bool scored = true);

}  // namespace kindling
