#pragma once

#include "coldstart/tuning.hpp"
#include "tasks/coldstart/inputs.hpp"

namespace kindling {

Task fit_cold_start_task();

/// The options that would fit the same model with no tuning.
Json cold_start_settings(const ColdStartPlan& plan, const Tuning& tuning, const ColdStartData& data);

Json cold_start_counts(const ColdStartData& data);

/// "helped", "no_difference" or "hurt", for a gain over popularity.
std::string_view outcome_of(const Interval& gain);

/// A sentence without its subject: "beats popularity: +1.8 points (95% interval +1.2 to +2.4)."
std::string against_popularity(const Interval& gain);

}  // namespace kindling
