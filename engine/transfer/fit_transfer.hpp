#pragma once

#include <string>

#include "transfer/options.hpp"
#include "transfer/transfer.hpp"
#include "transfer/validation.hpp"

namespace kindling {

/// A target's ratings, with the work on them that no source affects. Each piece is done when first asked for, and
/// then serves every fit. It is not for several threads at once.
class Target {
 public:
  Target(RatingMatrix ratings, std::uint64_t seed) : ratings_(std::move(ratings)), seed_(seed) {}

  const RatingMatrix& ratings() const { return ratings_; }
  const std::vector<Fold>& folds();
  std::shared_ptr<const TargetOnly> own_model(const Progress& progress);

  /// Spares the work of `own_model`. It must come from the same ratings and seed.
  void adopt(std::shared_ptr<const TargetOnly> own_model) { own_model_ = std::move(own_model); }

  /// The target-only model on the folds' held-out ratings, with similar items at weight 1.
  const Trials& own_trials(const Progress& progress);

 private:
  RatingMatrix ratings_;
  std::uint64_t seed_;
  std::optional<std::vector<Fold>> folds_;
  std::shared_ptr<const TargetOnly> own_model_;
  Trials own_trials_;
};

struct TransferSettings {
  TransferMethod method = TransferMethod::blend;
  CodebookShape shape;
  CodebookOrigin codebook_from = CodebookOrigin::source;
  double strength = 100;
  double blend = 1;
  double similar_items = 0.6;
  double interval_width = normal_interval_width;
};

struct Rejection {
  double with_source = 0;  ///< the RMSE on the held-out ratings
  double without_source = 0;
  std::vector<SourceClustering> clusterings{};  ///< what the source would have given
};

struct TransferFit {
  Source source;  ///< of the codebooks, which may be the target
  TransferSettings settings;
  Transfer transfer{};
  std::vector<SourceClustering> clusterings{};  ///< the ensemble's members come from the first of these
  std::vector<std::string> tuned{};             ///< the options that validation chose
  std::optional<Validation> validation{};
  std::optional<Rejection> rejection{};  ///< where validation chose to do without the source
};

/// Tunes what `options` leave open, then fits on all of the target. The settings alone decide the result.
TransferFit fit_transfer(const Source& source, Target& target, const TransferOptions& options,
                         const Progress& progress = {});

/// The identical pipeline with no source, whatever `options` say: its codebooks come from the ratings that it is
/// fitted on.
TransferFit fit_without_source(Target& target, const TransferOptions& options, const Progress& progress = {});

}  // namespace kindling
