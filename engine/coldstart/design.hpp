#pragma once

#include <memory>

#include "coldstart/scoring/recommender.hpp"
#include "llae/wide_table_llae.hpp"

namespace kindling {

/// In Kindling's own form, the part of beta that stays on W's leading directions. The paper leaves them free, and
/// with more attributes than users they then fit the known users exactly.
inline constexpr double leading_share = 0.25;

struct Trained {
  Recommender recommender;  ///< with the prior blend
  std::vector<double> objective;
};

/// A community encoded for one method and one set of kind weights, ready to be solved for any other settings.
/// Borrows the community.
class Design {
 public:
  Design(const Community& community, const ColdStartPlan& plan, const Knobs& knobs);

  const Encoder& encoder() const { return encoder_; }
  bool serves(const Knobs& knobs) const;

  LinearFit solve(const Knobs& knobs, Effort effort, const Progress& progress);
  Trained train(const Knobs& knobs, Effort effort, const Progress& progress);

 private:
  Solver& solver_for(const LlaeSettings& settings);

  const Community* community_;
  ColdStartPlan plan_;
  Knobs knobs_;
  Encoder encoder_;
  Sparse encoded_;
  std::unique_ptr<WideTableLlae> wide_table_;  ///< where it suits the data
  std::unique_ptr<Solver> solver_;             ///< for everything else; made when first needed
};

}  // namespace kindling
