#include <algorithm>
#include <utility>

#include "ui/views/your_data.hpp"

namespace kindling::ui {

void YourDataView::draw_exports_of(Column& column, MethodView& method) {
  column.skip(4);
  field_label(column, method.tab.label);
  Flow buttons(column, 6);
  const auto offer = [&](const std::string& what, const std::string& label) {
    return button(buttons, {"export." + method.tab.name + "." + what, label, Icon::download});
  };
  if (const auto table = method.main_table(); table && offer(table->name, table->label)) {
    export_.start(table->question, [this, name = table->name + ".csv"](Answer answer) {
      error_ = answer.error;
      if (error_.empty()) context_.host.save(name, std::move(answer.csv));
    });
  }
  if (method.comparison.answer().report && offer("evaluation", "Evaluation")) method.comparison.save();
  if (offer("model", "Model file")) {
    // A fit made here keeps the source's ratings for its pictures, unasked. An opened file has them only on request.
    const bool opened = !method.workspace.refittable();
    context_.host.save(method.tab.name + ".kindling", method.workspace.shown().model, opened);
  }
  column.skip(8);
}

void YourDataView::draw_exports(Column& column) {
  const auto is_ready = [](const MethodView* method) { return method->workspace.ready(); };
  const bool any = std::ranges::any_of(context_.methods, is_ready);
  Card card(column, "Take results with you",
            any ? "Tables are CSV. An evaluation is offered once Compare has run it. A model file opens here again, "
                  "and on the command line."
                : "Once a view has a result, its tables and its model can be saved from here.");
  for (MethodView* const method : context_.methods) {
    if (is_ready(method)) draw_exports_of(card, *method);
  }
  const Host::Running* const job = export_.running();
  if (job != nullptr && progress_line(card.take(control_height()), *job, "cancel-export")) export_.cancel();
}

}  // namespace kindling::ui
