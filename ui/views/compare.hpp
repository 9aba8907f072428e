#pragma once

#include <string>

#include "ui/views/common.hpp"

namespace kindling::ui {

/// A method against its baselines and ablations, on the data that its own view has loaded.
class CompareView final : public View {
 public:
  explicit CompareView(Context& context) : View(context, {"compare", "Compare", "evaluate"}) {}

  void draw(Column& page) override;
  void apply(const NamedValues& query) override { method().apply(query); }
  NamedValues query() const override { return overlaid({{"of", method().tab.name}}, method().workspace.query()); }
  Workspace* active_workspace() override { return &method().workspace; }
  void leave() override { method().comparison.pause(); }

 private:
  MethodView& method() const { return *context_.compared; }
  void draw_comparison(Column& page, const Comparison& comparison);

  std::string measure_;
};

}  // namespace kindling::ui
