#pragma once

#include <list>
#include <string>

#include "tasks/inspect/inspection.hpp"
#include "ui/views/common.hpp"

namespace kindling::ui {

/// A file that waits to be used, and how it reads.
struct Upload {
  File file;
  JobSlot inspection;
  std::string role{};  ///< the name of a fit's input; empty if the file is not used
  NamedValues options{};
  Outcome reading{};
  bool awaits_role = false;

  Upload(Host& host, File given) : file(std::move(given)), inspection(host) {}
  /// Null until the file has been read.
  const Inspection* found() const { return reading.result<Inspection>(); }
};

/// Import, with a preview, and export. Nothing here touches a workspace until its fit on the new files succeeds.
class YourDataView final : public View {
 public:
  explicit YourDataView(Context& context) : View(context, {"data", "Your data", "import"}) {}

  void draw(Column& page) override;
  /// Previews data, and shows a model in the view of its kind.
  void open_file(const File& file) override;

 private:
  Workspace& workspace() const { return context_.method(goal_)->workspace; }
  void open_model(const File& file);
  Upload* holder(const std::string& role);
  std::string free_role(Content content);
  void give_role(Upload& upload, const std::string& role);
  void choose_goal(const std::string& kind);
  void inspect(Upload& upload, bool guess_role);
  void guess_roles();
  std::string what_is_missing();
  void use_files();

  void draw_drop_zone(Column& column);
  void draw_slot(Column& column, const InputSpec& slot);
  void draw_files(Column& column);
  void draw_preview(Column& column);
  void draw_reading_options(Column& column, Upload& upload);
  void draw_exports(Column& column);
  void draw_exports_of(Column& column, MethodView& method);

  std::string goal_ = "coldstart";
  std::list<Upload> uploads_;
  Upload* previewed_ = nullptr;
  std::string asked_role_;  ///< of the slot whose button opened the file dialog
  JobSlot trial_fit_{context_.host};
  JobSlot export_{context_.host};
  std::string error_;  ///< shown until the next file comes
};

}  // namespace kindling::ui
