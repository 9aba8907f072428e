#pragma once

#include "kindling/zeroshot.hpp"
#include "ui/views/common.hpp"

namespace kindling::ui {

/// Zero-shot recognition: hide some classes, and see them recognised from their descriptions.
class ZeroShotView final : public MethodView {
 public:
  explicit ZeroShotView(Context& context) : MethodView(context, "Zero-shot", {"zeroshot", facts_of<ZeroShotModel>}) {}

  void draw(Column& page) override;

 private:
  const ZeroShotModel& model() const { return dynamic_cast<const ZeroShotModel&>(*workspace.shown().model); }
  void follow_model();
  bool shows_digits() const;
  void draw_description(const Rect& rect, const std::string& name, Color color) const;
  void draw_picker(Column& page);
  void draw_class(Column& column, const std::string& name) const;
  void draw_score(Column& column);

  std::optional<std::string> first_hidden_;  ///< waits for a second, since a fit hides none or at least two

  // What follows from the model.
  int revision_ = 0;
  Grid classes_;
  Grid imagined_;
  Grid examples_;
  Texts predictions_;
  Grid confusion_;
};

}  // namespace kindling::ui
