#pragma once

#include <algorithm>

#include "coldstart/tuning/validation.hpp"

namespace kindling {

struct Tuning {
  Knobs knobs{};
  std::vector<Knob> used{};   ///< by this method on this data
  std::vector<Knob> tuned{};  ///< chosen by validation
  bool fell_back = false;     ///< the side information did not help, so every kind has the weight 0

  bool uses(Knob knob) const { return std::ranges::find(used, knob) != used.end(); }
  bool chose(Knob knob) const { return std::ranges::find(tuned, knob) != tuned.end(); }
  bool switched_off(Knob knob) const { return chose(knob) && knobs[knob] == 0; }
};

/// The given settings, and for the others the best on the validation users, or the default where tuning is off.
Tuning tune_knobs(const Community& community, const ColdStartPlan& plan, const Folds& folds, const Progress& progress);

}  // namespace kindling
