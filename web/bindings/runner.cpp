// The engine as JavaScript sees it. web/engine/protocol.ts has the shapes of the job and its outcome.
#include <emscripten/bind.h>
#include <emscripten/heap.h>

#include "core/failure.hpp"
#include "kindling/error.hpp"
#include "kindling/output.hpp"
#include "kindling/task.hpp"
#include "web/bindings/bytes.hpp"
#include "web/bindings/result_text.hpp"

namespace kindling {
namespace {

using emscripten::val;

val failure(const char* kind, const std::string& message, const Position& position = {}) {
  const Json fault = {{"kind", kind},
                      {"message", message},
                      {"file", position.file},
                      {"line", position.line},
                      {"column", position.column}};
  val outcome = val::object();
  const std::string text = dumped(fault);
  outcome.set("fault", val::global("JSON").call<val>("parse", text));
  return outcome;
}

/// Keeps the last model that it was sent, so that a run of questions loads it once.
class Runner {
 public:
  val run_job(const val& job, const val& on_progress) {
    heap_before_ = emscripten_get_heap_size();
    val outcome = attempt(job, on_progress);
    outcome.set("growth", static_cast<double>(emscripten_get_heap_size() - heap_before_));
    return outcome;
  }

 private:
  val attempt(const val& job, const val& on_progress) {
    const Progress progress([&](std::string_view stage, double fraction) {
      on_progress(std::string(stage), fraction);
      return true;  // A job is cancelled by ending its worker.
    });
    const Wording wording = job["typed"].as<bool>() ? as_data : as_property;
    try {
      return answer(job, wording, progress);
    } catch (const DataError& error) {
      return failure("data", error.message().worded(wording), error.position());
    } catch (const UsageError& error) {
      return failure("usage", error.message().worded(wording));
    } catch (const std::bad_alloc&) {
      return failure("data", failure_message());
    } catch (const std::exception& error) {
      return failure("internal", error.what());
    }
  }

  val answer(const val& job, const Wording& wording, const Progress& progress) {
    const val model = job["model"];
    if (model.as<bool>()) {
      const File file = from_named_bytes(model);
      model_ = load_model(file.name(), file.bytes());
      heap_before_ = emscripten_get_heap_size();  // The model is meant to stay.
    }
    Request request{.task = job["task"].as<std::string>(),
                    .inputs = from_inputs(job["inputs"]),
                    .options = Json::parse(std::string_view(job["options"].as<std::string>())),
                    .wording = wording};
    if (!model.isUndefined()) request.model = model_;

    const Response response = run(request, progress);
    val outcome = val::object();
    outcome.set("report", to_array(report_text(response.report, job)));
    if (find_task(request.task).makes_model()) outcome.set("model", to_array(save_model(*response.model)));
    return outcome;
  }

  static std::string report_text(const Report& report, const val& job) {
    if (job["csv"].as<bool>()) return csv_for_host(find_table(report, ""));
    return job["typed"].as<bool>() ? typed_report_text(report) : json_for_host(report, JsonTables::flat);
  }

  std::size_t heap_before_ = 0;
  std::shared_ptr<const Model> model_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(runner) { emscripten::class_<Runner>("Runner").constructor().function("run", &Runner::run_job); }

}  // namespace kindling
