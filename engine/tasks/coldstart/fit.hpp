#pragma once

#include "coldstart/tuning/tuning.hpp"
#include "tasks/coldstart/inputs.hpp"

namespace kindling {

Task fit_cold_start_task();

/// The options that would fit the same model with no tuning.
Json cold_start_settings(const ColdStartPlan& plan, const Tuning& tuning, const ColdStartData& data);

Json cold_start_counts(const ColdStartData& data);

}  // namespace kindling
