#pragma once

#include "data/canonical_ratings.hpp"
#include "tasks/task.hpp"
#include "transfer/options.hpp"

namespace kindling {

struct FitTransferOptions : TransferOptions {
  bool keep_source = false;

  void declare(Options& options) override {
    TransferOptions::declare(options);
    options.flag("keep-source", keep_source, "Save the source's ratings and factors in the model, for 'matrices'");
  }
};

/// `--source`, ready to give codebooks.
struct ReadSource {
  Source source;
  CanonicalRatings read{};  ///< without its entries; empty for a saved codebook
};

/// Reads and factorises ratings, or loads a codebook. Throws if `options` ask for what this source cannot give.
/// Nothing for a source that has the very ratings of the target, or was made from them.
std::optional<ReadSource> read_source(const Call& call, const Ratings& target, const TransferOptions& options,
                                      const Progress& progress);

Response fit_transfer_task(const Call& call);
Response fit_factors_task(const Call& call);
Response codebook_task(const Call& call);

}  // namespace kindling
