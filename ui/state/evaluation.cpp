#include "ui/state/evaluation.hpp"

#include "ui/state/csv.hpp"

namespace kindling::ui {

void Evaluation::update() {
  if (evaluated_ == workspace_.wanted()) return;
  pause();
  if (!workspace_.settled() || !workspace_.refittable()) return;
  evaluated_ = workspace_.wanted();
  answer_ = {};
  const std::string task = "evaluate " + workspace_.kind();
  NamedValues options = overlaid(evaluated_.options(), options_);
  std::erase_if(options, [&](const auto& option) { return !takes_option(task, option.first); });
  job_.start({task, evaluated_.data->inputs, options}, [this, task](Answer answer) {
    answer_ = std::move(answer);
    if (answer_.report) host_.announce(view_, task, evaluated_.data->name, answer_.report);
  });
}

void Evaluation::pause() {
  if (job_.running() == nullptr) return;
  cancel();
  restart();
}

bool Evaluation::cancelled() const {
  return evaluated_.data && evaluated_ == workspace_.wanted() && job_.running() == nullptr && !answer_.report &&
         answer_.error.empty();
}

void Evaluation::save() const { host_.save("evaluation.csv", table_csv(answer().report["comparison"])); }

}  // namespace kindling::ui
