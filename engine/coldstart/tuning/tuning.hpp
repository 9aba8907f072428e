#pragma once

#include <algorithm>

#include "coldstart/tuning/validation.hpp"

namespace kindling {

struct Tuning {
  Parameters parameters{};
  std::vector<Parameter> used{};   ///< by this method on this data
  std::vector<Parameter> tuned{};  ///< chosen by validation
  bool fell_back = false;          ///< the side information did not help, so every kind has the weight 0

  bool uses(Parameter parameter) const { return std::ranges::find(used, parameter) != used.end(); }
  bool chose(Parameter parameter) const { return std::ranges::find(tuned, parameter) != tuned.end(); }
  bool switched_off(Parameter parameter) const { return chose(parameter) && parameters[parameter] == 0; }
};

/// The given settings, and for the others the best on the validation users, or the default where tuning is off.
Tuning tune_parameters(const Community& community, const ColdStartPlan& plan, const Folds& folds,
                       const Progress& progress);

}  // namespace kindling
