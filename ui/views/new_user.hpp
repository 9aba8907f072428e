#pragma once

#include <optional>
#include <string>

#include "kindling/coldstart.hpp"
#include "ui/views/common.hpp"

namespace kindling::ui {

/// Cold start: a form, the list that it gives, and the model behind the list.
class NewUserView final : public MethodView {
 public:
  explicit NewUserView(Context& context);

  void draw(Column& page) override;
  void apply(const NamedValues& query) override;
  NamedValues query() const override;
  std::optional<Export> main_table() override;

 private:
  void follow_model();
  void follow_profile();
  const ColdStartModel& model() const { return dynamic_cast<const ColdStartModel&>(*workspace.shown().model); }
  /// Null while the list is empty.
  const Recommendation* selected() const;

  void draw_form(Column& column);
  void draw_attribute(Column& column, const Attribute& attribute);
  void draw_several(Column& column, const std::string& key, const std::string& label, const Texts& choices);
  void draw_list(Column& column);
  Texts draw_row(const Rect& row, const Recommendation& record);
  void draw_list_notes(Column& column) const;
  void draw_reasons(Column& column) const;
  void draw_settings(Column& column);
  void draw_weights(Column& column);
  void draw_spectrum(Column& column) const;

  NamedValues profile_;                ///< `recommend`'s options: "set.age", "friend", "tag"
  std::optional<NamedValues> pinned_;  ///< another profile, to compare with
  bool profile_given_ = false;         ///< from outside, for data that is still to come
  std::string item_;                   ///< the one selected

  // What follows from the model and the profiles.
  int revision_ = 0;
  std::shared_ptr<const Dataset> data_;
  ColdStartMatrices matrices_;
  Grid weights_;
  std::optional<NamedValues> answered_;
  std::vector<Recommendation> list_;
  std::string list_error_;
  std::optional<NamedValues> pinned_answered_;
  std::vector<Recommendation> pinned_list_;
};

}  // namespace kindling::ui
