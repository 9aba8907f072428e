#pragma once

#include <optional>

#include "coldstart/design.hpp"
#include "metrics/interval.hpp"

namespace kindling {

/// With fewer users, nothing is held out: settings take their defaults.
inline constexpr Index least_users_to_validate = 20;

/// The inner validation users. A job uses only the first few folds, as many as are worth their time.
struct Folds {
  std::vector<std::vector<int>> users{};
  Index for_tuning = 0;
  Index for_calibration = 0;
};

Folds plan_folds(const Community& community, const ColdStartPlan& plan);

/// Average precision at 100, one a user.
using Precisions = std::vector<double>;

/// The mean of `better` - `worse`, user by user.
Interval paired_gain(const Precisions& better, const Precisions& worse);

Precisions popularity_precisions(const HeldOut& held_out);

/// Tries settings on one set of held-out users, ranking by the linear map alone.
class Probe {
 public:
  Probe(HeldOut held_out, const ColdStartPlan& plan) : held_out_(std::move(held_out)), plan_(plan) {}
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;

  const HeldOut& held_out() const { return held_out_; }
  Precisions precisions(const Knobs& knobs, Effort effort, const Progress& progress);

 private:
  HeldOut held_out_;
  ColdStartPlan plan_;
  std::optional<Design> design_;
};

}  // namespace kindling
