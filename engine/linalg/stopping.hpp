#pragma once

#include <cstdint>

namespace kindling {

/// Why an iteration ended, from best to worst, so that a solve of several parts takes their `std::max`.
enum class StopReason : std::uint8_t {
  converged,     ///< it met its tolerance, or had a closed form
  stalled,       ///< no step gains any more, since only rounding is left
  budget_spent,  ///< at its step limit, where a further step would gain too little to matter
  step_limit,    ///< at its step limit, and still moving
};

inline bool has_converged(StopReason reason) { return reason != StopReason::step_limit; }

/// For an iteration that has used all its steps. A gain that is not a number counts as moving.
inline StopReason at_step_limit(double last_gain, double negligible_gain) {
  return last_gain <= negligible_gain ? StopReason::budget_spent : StopReason::step_limit;
}

/// When an iteration ends. Gains are what a pass gains, as a share of all that has been gained.
struct Stopping {
  int most_passes = 50;
  double tolerance = 1e-6;
  /// The tolerance asks for far more than a ranking needs, so the limit is no failure at a gain up to this.
  double negligible_gain = 1e-3;
};

}  // namespace kindling
