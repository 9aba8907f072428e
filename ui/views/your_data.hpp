#pragma once

#include <functional>
#include <list>
#include <string>

#include "ui/views/compare.hpp"

namespace kindling::ui {

/// A file that waits to be used, and how it reads.
struct Upload {
  FileRef file;
  Errand inspection;
  std::string role{};  ///< the name of a fit's input; empty if the file is not used
  NamedValues options{};
  Answer reading{};
  bool awaits_role = false;

  Upload(Host& host, FileRef given) : file(std::move(given)), inspection(host) {}
};

/// Import, with a preview, and export. Nothing here touches a workspace until its fit on the new files succeeds.
class YourDataView {
 public:
  struct Actions {
    std::function<void(const std::string& view)> show_view;
    std::function<void()> export_recommendations;
  };

  YourDataView(Context& context, const Workspaces& workspaces, const CompareView& compare, Actions actions)
      : context_(context),
        workspaces_(workspaces),
        compare_(compare),
        actions_(std::move(actions)),
        trial_(context.host),
        export_(context.host) {}

  void draw(Column& page);
  void add_file(FileRef file);
  /// Shows `model` in the view of its kind.
  void open_model(const std::string& name, const ModelRef& model);
  /// Shown until the next file comes.
  void complain(std::string error) { error_ = std::move(error); }

 private:
  Workspace& workspace() const;
  Upload* holder(const std::string& role);
  std::string free_role(const std::string& content);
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
  void draw_exports_of(Column& column, std::size_t method);
  void save_model_of(const Workspace& workspace);

  Context& context_;
  Workspaces workspaces_;
  const CompareView& compare_;
  Actions actions_;
  std::string goal_ = "coldstart";
  std::list<Upload> uploads_;
  Upload* previewed_ = nullptr;
  std::string asked_role_;  ///< of the slot whose button opened the file dialog
  Errand trial_;
  Errand export_;
  std::string error_;
};

}  // namespace kindling::ui
