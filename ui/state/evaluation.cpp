#include "ui/state/evaluation.hpp"

#include "kindling/output.hpp"
#include "tasks/reports.hpp"

namespace kindling::ui {

void Evaluation::update() {
  if (evaluated_ == workspace_.wanted()) return;
  pause();
  if (!workspace_.settled() || !workspace_.refittable()) return;
  evaluated_ = workspace_.wanted();
  outcome_ = {};
  const std::string task = "evaluate " + workspace_.kind();
  NamedValues options = overlaid(evaluated_.options(), options_);
  std::erase_if(options, [&](const auto& option) { return !find_task(task).takes_option(option.first); });
  job_.start(make_request(task, evaluated_.data->inputs, options), [this, task](Outcome outcome) {
    outcome_ = std::move(outcome);
    if (outcome_.error.empty())
      host_.platform().result_shown({view_, task, evaluated_.data->name, [&] { return outcome_.report; }});
  });
}

const Outcome& Evaluation::outcome() const {
  static const Outcome none;
  return evaluated_ == workspace_.wanted() ? outcome_ : none;
}

void Evaluation::pause() {
  if (job_.running() == nullptr) return;
  cancel();
  restart();
}

bool Evaluation::cancelled() const {
  return evaluated_.data && evaluated_ == workspace_.wanted() && job_.running() == nullptr && result() == nullptr &&
         outcome_.error.empty();
}

void Evaluation::save() const {
  host_.platform().save_file({"evaluation.csv", to_csv(comparison_report(*result(), "").tables.front())});
}

}  // namespace kindling::ui
