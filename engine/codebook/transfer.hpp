#pragma once

#include <optional>

#include "codebook/hard_transfer.hpp"
#include "codebook/soft_transfer.hpp"
#include "codebook/source.hpp"
#include "factorization/target_only.hpp"

namespace kindling {

/// Soft transfer, averaged over several clusterings of the source.
struct SoftEnsemble {
  std::vector<SoftTransfer> members;
  std::vector<double> weights;  ///< they sum to 1

  Estimate estimate(int user, int item) const;
};

struct EnsembleSettings {
  int members = 1;  ///< they take the clusterings in turn, each from a random start of its own
  double strength = 100;
  std::uint64_t seed = 1;
};

SoftEnsemble fit_soft_ensemble(const RatingMatrix& target, const std::vector<SourceClustering>& clusterings,
                               const EnsembleSettings& settings, const Progress& progress = {});

/// A filled-in target: hard transfer, soft transfer, or a blend of soft transfer and the target-only model.
class Transfer final : public RatingPredictor {
 public:
  std::optional<HardTransfer> hard;
  SoftEnsemble soft;
  std::shared_ptr<const TargetOnly> own;
  double similar_weight = 0;
  double blend = 1;  ///< soft transfer's share; below 1 only with `own`

  Estimate estimate(int user, int item) const override;
  Floats ratings_of(int user) const override;
  std::unique_ptr<RatingPredictor> for_new_user(const RatedLine& ratings) const override;

  /// The clustering that fits best, whose clusters are the ones shown.
  Index leader() const;

  /// User clusters x item clusters, on the target's scale.
  Rows codebook() const;

  /// The most probable cluster; -1 where hard transfer has none.
  int cluster(Side side, int row) const;
  double cell(int user_cluster, int item_cluster) const;
  const std::vector<double>& objective() const;
  StopReason stop() const { return hard ? hard->stop : soft.members[leader()].stop; }
};

}  // namespace kindling
