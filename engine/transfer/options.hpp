#pragma once

#include "codebook/source.hpp"
#include "kindling/transfer.hpp"

namespace kindling {

/// Also throws a `UsageError` for a setting that the method does not have.
void check_transfer_options(const TransferOptions& options);

/// How the source is factorised.
FactorOptions source_options(const TransferOptions& options);

/// The defaults for these ratings, with what was given in their place.
FactorSettings factor_settings(const FactorOptions& options, const RatingMatrix& ratings);

/// Factorises `ratings` as the source that `options` describe, unless its factors are `known`.
Source make_source(RatingMatrix ratings, const TransferOptions& options, Overlap overlap = {},
                   const Progress& progress = {}, std::optional<Factors> known = {});

}  // namespace kindling
