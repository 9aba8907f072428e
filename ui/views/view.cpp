#include "ui/views/view.hpp"

#include <algorithm>

#include "ui/views/compare.hpp"
#include "ui/views/new_user.hpp"
#include "ui/views/transfer.hpp"
#include "ui/views/your_data.hpp"
#include "ui/views/zero_shot.hpp"

namespace kindling::ui {
namespace {

/// Those of `fit_details`.
ModelKind with_common_labels(ModelKind kind) {
  kind.labels = overlaid({{"seed", "Random seed"}, {"min-rating", "Lowest like"}}, kind.labels);
  return kind;
}

}  // namespace

std::vector<std::unique_ptr<View>> make_views(Context& context) {
  std::vector<std::unique_ptr<View>> views;
  views.push_back(std::make_unique<NewUserView>(context));
  views.push_back(std::make_unique<TransferView>(context));
  views.push_back(std::make_unique<ZeroShotView>(context));
  views.push_back(std::make_unique<CompareView>(context));
  views.push_back(std::make_unique<YourDataView>(context));
  return views;
}

MethodView::MethodView(Context& context, const std::string& label, ModelKind kind, NamedValues comparison_options)
    : View(context, {kind.name, label}),
      workspace(context.host, with_common_labels(std::move(kind))),
      comparison(context.host, workspace, "compare", std::move(comparison_options)) {
  context.methods.push_back(this);
  context.compared = context.methods.front();
}

MethodView* Context::method(const std::string& name) const {
  const auto found = std::ranges::find(methods, name, [](const MethodView* view) { return view->tab.name; });
  return found == methods.end() ? nullptr : *found;
}

std::vector<Choice> Context::method_choices() const {
  std::vector<Choice> choices;
  choices.reserve(methods.size());
  for (const MethodView* const view : methods) choices.push_back({view->tab.name, view->tab.label});
  return choices;
}

void Context::compare(const std::string& name) {
  MethodView* const chosen = method(name);
  if (chosen != nullptr && chosen != compared) std::exchange(compared, chosen)->comparison.pause();
}

}  // namespace kindling::ui
