#pragma once

#include "kindling/report.hpp"
#include "kindling/transfer.hpp"

namespace kindling {

Report report_on(const TransferSummary& summary);
Report report_on(const FactorSummary& summary);
Report report_on(const CodebookSummary& summary);
Report report_on_errors(const Comparison& comparison);

/// For the terminal: a row a user cluster.
ResultTable codebook_table(const LabelledMatrix& codebook);

}  // namespace kindling
