#pragma once

#include <array>
#include <string>

#include "ui/views/common.hpp"

namespace kindling::ui {

/// The three methods' workspaces, in the order of their views.
using Workspaces = std::array<Workspace*, 3>;

/// For choosing one of `Workspaces`, by its kind.
const std::vector<Choice>& method_choices();

/// A method against its baselines and ablations, on the data that its own view has loaded.
class CompareView {
 public:
  CompareView(Context& context, const Workspaces& workspaces);

  void draw(Column& page);
  void pause();
  /// Ignores what is no method's kind.
  void choose(const std::string& kind);
  Workspace& workspace() const { return *workspaces_[method_]; }
  const Evaluation& evaluation(std::size_t method) const { return evaluations_[method]; }

 private:
  void draw_comparison(Column& page, const Value& report);

  Context& context_;
  Workspaces workspaces_;
  std::array<Evaluation, 3> evaluations_;
  std::size_t method_ = 0;
  std::string measure_;
};

}  // namespace kindling::ui
