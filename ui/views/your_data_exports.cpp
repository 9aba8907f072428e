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
    const auto save = [this, name = table->name + ".csv"](Outcome outcome) {
      error_ = outcome.error;
      if (error_.empty()) context_.host.platform().save_file({name, std::move(outcome.csv)});
    };
    export_.start(table->request, save, /*csv=*/true);
  }
  if (method.comparison.result() != nullptr && offer("evaluation", "Evaluation")) method.comparison.save();
  if (offer("model", "Model file")) {
    // A fit made here keeps the source's ratings for its pictures, unasked. An opened file has them only on request.
    const bool opened = !method.workspace.refittable();
    const Model& model = *method.workspace.shown().model;
    context_.host.platform().save_file(
        {method.tab.name + ".kindling", opened ? save_model(model) : save_model_without_source(model)});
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
