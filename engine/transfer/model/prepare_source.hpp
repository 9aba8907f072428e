#pragma once

#include "transfer/model/parts.hpp"
#include "transfer/options.hpp"

namespace kindling {

/// A source that is ready to give codebooks.
struct PreparedSource {
  Source source;
  CanonicalRatings ids{};  ///< without the entries; empty for a saved codebook
};

/// Factorises ratings, or takes a model's codebook. Throws if `options` ask for what this source cannot give. Nothing
/// where there is no source, or it has the very ratings of the target or was made from them.
std::optional<PreparedSource> prepare_source(TransferSource source, const Ratings& target, const TransferModel* earlier,
                                             const TransferOptions& options, Notes& notes, const Progress& progress);

bool are_same_ratings(const Sparse& known, const RatingMatrix& ratings);

}  // namespace kindling
