#include "ui/platform.hpp"

#include <exception>

#include "core/failure.hpp"
#include "kindling/error.hpp"
#include "kindling/output.hpp"

namespace kindling::ui {

Outcome perform(const Job& job, const Progress& progress) {
  Outcome outcome;
  outcome.error = error_of([&] {
    Response response = run(job.request, progress);
    outcome = job.csv ? Outcome{.csv = to_csv(find_table(response.report, ""))}
                      : Outcome{std::move(response.report), std::move(response.model)};
  });
  return outcome;
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const Error& error) {
    return error.message().worded(as_data);
  } catch (const std::exception&) {
    return failure_message();
  }
}

}  // namespace kindling::ui
