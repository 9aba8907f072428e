#pragma once

#include <optional>

#include "coldstart/baselines/baselines.hpp"
#include "coldstart/scoring/recommender.hpp"
#include "llae/llae.hpp"
#include "llae/wide_table_llae.hpp"

namespace kindling {

/// In Kindling's own form, the part of beta that stays on W's leading directions. The paper leaves them free, and
/// with more attributes than users they then fit the known users exactly.
inline constexpr double leading_share = 0.25;

struct Trained {
  Recommender recommender;  ///< with the prior blend
  std::vector<double> objective;
  StopReason stop = StopReason::converged;
};

/// A community encoded for one method and one set of kind weights, ready to be solved for any other settings.
/// Borrows the community.
class Design {
 public:
  Design(const Community& community, const ColdStartPlan& plan, const Parameters& parameters);

  const Encoder& encoder() const { return encoder_; }
  bool serves(const Parameters& parameters) const;

  LinearFit solve(const Parameters& parameters, Effort effort, const Progress& progress);
  Trained train(const Parameters& parameters, Effort effort, const Progress& progress);

 private:
  LinearFit solve_autoencoder(const Parameters& parameters, int rank, Effort effort, const Progress& progress);

  const Community* community_;
  ColdStartPlan plan_;
  Parameters parameters_;
  Encoder encoder_;
  Sparse encoded_;
  std::optional<WideTableLlae> wide_table_;  ///< where it suits the data
  // Each is made when first needed.
  std::optional<Llae> llae_;
  std::optional<ProjectedAttributes> projected_;
  std::optional<BprMap> bpr_map_;
};

}  // namespace kindling
