#pragma once

#include "transfer/tuning/tune_transfer.hpp"

namespace kindling {

struct TransferFit : TransferTuning {
  Source source;  ///< of the codebooks, which may be the target
  Transfer transfer{};
  std::vector<SourceClustering> clusterings{};           ///< the ensemble's members take these in turn
  std::vector<SourceClustering> left_out_clusterings{};  ///< what a source that was left out would have given
};

/// Tunes what `options` leave open, then fits on all of the target. The settings alone decide the result.
TransferFit tune_and_fit_transfer(const Source& source, Target& target, const TransferOptions& options,
                                  const Progress& progress = {});

/// The identical pipeline with no source, whatever `options` say: its codebooks come from the ratings that it is
/// fitted on.
TransferFit fit_without_source(Target& target, const TransferOptions& options, const Progress& progress = {});

}  // namespace kindling
