#include <algorithm>
#include <utility>

#include "ui/views/your_data.hpp"

namespace kindling::ui {

void YourDataView::save_model_of(const Workspace& workspace) {
  // A fit made here keeps the source's ratings for its pictures, unasked. An opened file has them only on request.
  const bool opened = !workspace.refittable();
  context_.host.save(workspace.kind() + ".kindling", workspace.shown().model, opened);
}

void YourDataView::draw_exports_of(Column& column, std::size_t method) {
  const Workspace& workspace = *workspaces_[method];
  const std::string& kind = workspace.kind();
  column.skip(4);
  field_label(column, method_choices()[method].label);
  Flow buttons(column, 6);
  const auto offer = [&](const std::string& what, const std::string& label) {
    return button(buttons, {"export." + kind + "." + what, label, Icon::download});
  };
  if (kind == "coldstart" && offer("recommendations", "Recommendations")) actions_.export_recommendations();
  if (kind == "transfer" && offer("completed", "Every prediction")) {
    export_.start({"predict", {}, {}, workspace.shown().model, "predictions"}, [this](Answer answer) {
      error_ = answer.error;
      if (error_.empty()) context_.host.save("completed.csv", std::move(answer.csv));
    });
  }
  if (const Evaluation& evaluation = compare_.evaluation(method);
      evaluation.answer().report && offer("evaluation", "Evaluation"))
    evaluation.save();
  if (offer("model", "Model file")) save_model_of(workspace);
  column.skip(8);
}

void YourDataView::draw_exports(Column& column) {
  const bool any = std::ranges::any_of(workspaces_, &Workspace::ready);
  Card card(column, "Take results with you",
            any ? "Tables are CSV. An evaluation is offered once Compare has run it. A model file opens here again, "
                  "and on the command line."
                : "Once a view has a result, its tables and its model can be saved from here.");
  for (std::size_t method = 0; method < workspaces_.size(); ++method) {
    if (workspaces_[method]->ready()) draw_exports_of(card, method);
  }
  const Host::Running* const job = export_.running();
  if (job != nullptr && progress_line(card.take(control_height()), *job, "cancel-export")) export_.cancel();
}

}  // namespace kindling::ui
