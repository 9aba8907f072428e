#pragma once

#include <string>

#include "codebook/transfer.hpp"
#include "transfer/options.hpp"
#include "transfer/tuning/blending.hpp"
#include "transfer/tuning/target.hpp"

namespace kindling {

/// The settings that need a fit of their own to be judged.
struct CodebookSettings {
  CodebookOrigin origin = CodebookOrigin::source;
  CodebookShape shape;
  double strength = 100;

  bool operator==(const CodebookSettings&) const = default;
};

struct TransferSettings {
  TransferMethod method = TransferMethod::blend;
  CodebookSettings codebook;
  BlendWeights weights;
  double interval_width = normal_interval_width;
};

struct TransferTuning {
  TransferSettings settings;
  std::vector<std::string> tuned{};  ///< the options that validation chose
  Nullable<RatingValidation> validation{};
  std::optional<CodebookShape> left_out{};  ///< the source's best shape, where validation chose to do without it
};

/// The settings that `options` give, and for the others the best on the target's folds, or fixed defaults. Without a
/// `source`, codebooks come from the target.
TransferTuning tune_transfer(const Source* source, Target& target, const TransferOptions& options,
                             const Progress& progress);

/// The target's own ratings, or a part of them, in the source's place.
Source target_as_source(const RatingMatrix& ratings, TransferOptions options, const Progress& progress);

/// Hard transfer with the first clustering, or else soft transfer; either without the target-only model.
Transfer carry_over(const RatingMatrix& target, const std::vector<SourceClustering>& clusterings, TransferMethod method,
                    const EnsembleSettings& ensemble, const Progress& progress);

}  // namespace kindling
