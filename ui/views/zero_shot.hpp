#pragma once

#include "ui/views/common.hpp"

namespace kindling::ui {

/// Zero-shot recognition: hide some classes, and see them recognised from their descriptions.
class ZeroShotView final : public MethodView {
 public:
  explicit ZeroShotView(Context& context) : MethodView(context, {"zeroshot", "Zero-shot"}) {}

  void draw(Column& page) override;

 private:
  void follow_model();
  bool shows_digits() const;
  void draw_description(const Rect& rect, const std::string& name, Color color) const;
  void draw_picker(Column& page);
  void draw_class(Column& column, const std::string& name) const;
  void draw_score(Column& column);

  int revision_ = 0;
  Grid classes_;
  Grid imagined_;
  Grid examples_;
  Texts predictions_;
  Grid confusion_;
};

}  // namespace kindling::ui
