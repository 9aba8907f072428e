#pragma once

#include <string>

#include "coldstart/fit.hpp"
#include "evaluation/ranking.hpp"

namespace kindling {

/// One method's results on the held-out users of every split, as shares from 0 to 1.
struct MethodResult {
  std::array<Interval, ranking_measure_names.size()> measures{};
  Interval coverage{};            ///< of the catalogue, by one split's short lists
  Interval gain{};                ///< in mAP over popularity, user by user
  std::vector<Tuning> tunings{};  ///< by split
};

struct ColdStartCurvePoint {
  std::string curve;  ///< lambda, beta, rank or convergence
  double x = 0;
  Interval value{};  ///< mAP of the linear map alone; for convergence, the objective as a share of the first pass's
};

struct ColdStartResults {
  std::vector<MethodResult> results{};        ///< one a plan
  std::vector<ColdStartCurvePoint> curves{};  ///< around the first plan's settings
  Index tested = 0;                           ///< distinct users
};

struct Protocol {
  int splits = 10;
  bool curves = true;
};

/// The paper's protocol. Each split holds out a tenth of the users, and each plan is tuned and fitted on the rest.
ColdStartResults compare_cold_start(const Community& community, std::span<const ColdStartPlan> plans,
                                    const Protocol& protocol, const Progress& progress = {});

}  // namespace kindling
