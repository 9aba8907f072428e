#pragma once

#include "kindling/coldstart.hpp"
#include "kindling/report.hpp"

namespace kindling {

Report report_on(const ColdStartSummary& summary);
Report report_on(const ColdStartEvaluation& evaluation, const ColdStartOptions& options);

}  // namespace kindling
