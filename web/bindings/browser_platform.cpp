#include "web/bindings/browser_platform.hpp"

#include "kindling/output.hpp"
#include "web/bindings/bytes.hpp"

namespace kindling {

using emscripten::val;

void BrowserPlatform::start(ui::Job job) {
  val sent = val::object();
  sent.set("task", job.request.task);
  sent.set("options", dumped(job.request.options));
  sent.set("inputs", to_inputs(job.request.inputs));
  sent.set("typed", true);
  if (job.request.model) sent.set("model", to_named_bytes("model", save_model(*job.request.model)));
  if (job.csv) sent.set("csv", true);
  page_.call<void>("start", job.id, sent);
}

void BrowserPlatform::result_shown(const ui::ShownResult& result) {
  if (!page_.call<bool>("resultShown")) return;
  Report report = result.report();
  for (std::vector<std::string>* const sentences : {&report.summary, &report.notes}) {
    for (std::string& sentence : *sentences) sentence = Message(sentence).worded(as_property);
  }
  page_.call<void>("sendResult", result.view, result.task, result.dataset, to_json_text(report));
}

void BrowserPlatform::save_file(File file) { page_.call<void>("saveFile", to_named_bytes(file.name(), file.bytes())); }

}  // namespace kindling
