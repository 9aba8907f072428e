#pragma once

#include "coldstart/tuning.hpp"

namespace kindling {

/// How the whole method did on the inner validation users. They also chose its settings, so this is a little
/// flattering.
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
};

/// Tunes, fits the logistic step on held-out users, and then fits the method on everybody. With `scored` off,
/// the result has no validation score.
ColdStartFit fit_cold_start(const Community& community, const ColdStartPlan& plan, const Progress& progress = {},
                            bool scored = true);

}  // namespace kindling
