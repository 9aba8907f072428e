#include "web/bindings/browser_platform.hpp"

#include "kindling/task.hpp"
#include "web/bindings/bytes.hpp"

namespace kindling {

using emscripten::val;

void BrowserPlatform::start(ui::Job job) {
  val inputs = val::array();
  for (const auto& [role, file] : job.request.inputs) {
    val input = to_named_bytes(file.name(), file.bytes());
    input.set("role", role);
    inputs.call<void>("push", input);
  }
  val order = val::object();
  order.set("task", job.request.task);
  order.set("options", dumped(job.request.options));
  order.set("inputs", inputs);
  if (job.request.model) order.set("model", to_named_bytes("model", save_model(*job.request.model)));
  if (!job.csv_table.empty()) order.set("csv", job.csv_table);
  page_.call<void>("start", job.id, order);
}

void BrowserPlatform::save_file(File file) { page_.call<void>("saveFile", to_named_bytes(file.name(), file.bytes())); }

}  // namespace kindling
