#pragma once

#include <vector>

#include "coldstart/settings.hpp"
#include "coldstart/side/community.hpp"

namespace kindling {

/// The values that tuning may give a parameter, rising, and its default among them.
struct Grid {
  std::vector<double> values{};  ///< empty where the method or the data has no use for the parameter
  double start = 0;
};

ByParameter<Grid> grids_for(const Community& community, const ColdStartPlan& plan);

}  // namespace kindling
