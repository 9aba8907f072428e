#include "ui/platform.hpp"

#include <exception>

#include "core/failure.hpp"
#include "kindling/output.hpp"

namespace kindling::ui {

Outcome perform(const Job& job, const Progress& progress) {
  try {
    const Response response = run(job.request, progress);
    if (job.csv_table.empty()) return {.text = to_json_text(response.report), .model = response.model};
    return {.text = to_csv(find_table(response.report, job.csv_table))};
  } catch (const std::exception&) {
    return {.error = failure_message()};
  }
}

}  // namespace kindling::ui
