#pragma once

#include "kindling/report.hpp"
#include "transfer/fit_transfer.hpp"
#include "transfer/tuning/tune_factors.hpp"

namespace kindling {

// What a fit reports of itself. A model keeps this, and `describe` repeats it.

Report describe_transfer(const TransferFit& fit, const Ratings& target, const TransferOptions& options);

/// Whether the transfer that is so described factorised its source with these settings.
bool has_source_settings(Report description, const FactorSettings& settings);

Report describe_factors(const FactorFit& fit, const Ratings& ratings, const FactorOptions& options);

/// It says nothing of any user or item, so that it can be shared.
Report describe_codebooks(const std::vector<Codebook>& codebooks);

}  // namespace kindling
