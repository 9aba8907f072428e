#pragma once

#include "coldstart/tuning/tuning.hpp"
#include "kindling/coldstart.hpp"

namespace kindling {

/// Throws a `UsageError` for settings that are out of range, or that the method cannot take.
ColdStartPlan plan_of(const ColdStartOptions& options);

/// The options that would fit the same model with no tuning.
ColdStartOptions tuned_options(const ColdStartPlan& plan, const Tuning& tuning, std::optional<double> min_rating);

}  // namespace kindling
