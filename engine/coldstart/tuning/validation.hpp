#pragma once

#include <optional>

#include "coldstart/design.hpp"
#include "evaluation/interval.hpp"

namespace kindling {

/// With fewer users, nothing is held out: settings take their defaults.
inline constexpr Index least_users_to_validate = 20;

/// Sets of users on whom a fit can be scored. Those scored have no part in tuning or in the logistic step, not even as
/// known users: if some users' likes happen to predict the others', the reverse holds too.
std::vector<std::vector<int>> scoring_folds(const Community& community, const ColdStartPlan& plan);

/// Whether a solve takes long enough to be sparing with folds.
bool is_dear(const Community& community, const ColdStartPlan& plan);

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

/// The same over several folds, each scored by a fit that learnt from the others. The luck that two folds share then
/// counts twice, which on noise doubles the variance. `other_folds` is the share of a fold's known users who are scored
/// too.
Interval cross_validated_gain(const Precisions& better, const Precisions& worse, double other_folds);

/// Makes held-out users' lists. An item that no known user likes may be in the catalogue only because a held-out one
/// does, which would reward any method for guessing it. So those items come last, in one order for all methods.
class HeldOutRanker {
 public:
  explicit HeldOutRanker(const HeldOut& held_out);
  std::vector<int> operator()(const Floats& scores) const;

 private:
  Floats likers_;
};

Precisions popularity_precisions(const HeldOut& held_out);

/// Tries settings on one set of held-out users, ranking by the linear map alone.
class FoldScorer {
 public:
  FoldScorer(HeldOut held_out, const ColdStartPlan& plan) : held_out_(std::move(held_out)), plan_(plan) {}
  FoldScorer(const FoldScorer&) = delete;
  FoldScorer& operator=(const FoldScorer&) = delete;

  const HeldOut& held_out() const { return held_out_; }
  Precisions precisions(const Parameters& parameters, Effort effort, const Progress& progress);

 private:
  HeldOut held_out_;
  ColdStartPlan plan_;
  std::optional<Design> design_;
};

}  // namespace kindling
