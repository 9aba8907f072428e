#pragma once

#include <memory>
#include <optional>

#include "factorization/target_only.hpp"
#include "transfer/tuning/validation.hpp"

namespace kindling {

/// A target's ratings, with the work on them that no source affects. Each piece is done when first asked for, and
/// then serves every fit. It is not for several threads at once.
class Target {
 public:
  Target(RatingMatrix ratings, std::uint64_t seed, Purpose purpose = Purpose::keeping)
      : ratings_(std::move(ratings)), seed_(seed), purpose_(purpose) {}

  const RatingMatrix& ratings() const { return ratings_; }
  std::uint64_t seed() const { return seed_; }
  /// An evaluation is there to show the luck of the seed, in tuning too.
  std::uint64_t seed_for_tuning() const { return purpose_ == Purpose::keeping ? tuning_seed : seed_; }
  Purpose purpose() const { return purpose_; }
  const std::vector<Fold>& folds();

  std::shared_ptr<const TargetOnly> own_model(const Progress& progress);
  /// Spares the work of `own_model`. It must come from the same ratings and seed.
  void adopt(std::shared_ptr<const TargetOnly> own_model) { own_model_ = std::move(own_model); }

  /// The target-only model on the folds' held-out ratings, with similar items at weight 1.
  const Trials& own_trials(const Progress& progress);

 private:
  RatingMatrix ratings_;
  std::uint64_t seed_;
  Purpose purpose_;
  std::optional<std::vector<Fold>> folds_;
  std::shared_ptr<const TargetOnly> own_model_;
  Trials own_trials_;
};

}  // namespace kindling
