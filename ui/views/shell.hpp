#pragma once

#include <optional>
#include <string>

#include "ui/views/new_user.hpp"
#include "ui/views/transfer.hpp"
#include "ui/views/your_data.hpp"
#include "ui/views/zero_shot.hpp"

namespace kindling::ui {

/// How the host shares the demo. All are empty where it cannot.
struct Sharing {
  std::function<std::string(const std::string& query)> link{};
  std::function<std::string(const std::string& query)> embed_snippet{};
  std::function<void(const std::string& text)> copy{};
};

/// The header and the five views under it.
class Shell {
 public:
  explicit Shell(Platform& platform);

  /// Loads and fits what the view needs, which may start before there are fonts to draw it with.
  void update();
  void draw(Column& screen, const Sharing& sharing);
  void apply(const NamedValues& query);
  NamedValues query() const;

  const std::string& view() const { return view_; }
  void show(const std::string& view);
  /// Takes `inputs` as the data of the method that they are named for.
  void use_data(const Inputs& inputs);

  Context context;
  std::optional<bool> dark;  ///< unless the system decides
  NewUserView new_user{context};
  TransferView transfer{context};
  ZeroShotView zero_shot{context};
  Workspaces workspaces{&new_user.workspace, &transfer.workspace, &zero_shot.workspace};
  CompareView compare{context, workspaces};
  YourDataView your_data;

 private:
  /// The one whose data is on show; null under Your data.
  Workspace* active_workspace() const;
  bool shows_own_data() const;
  void draw_header(Column& screen, const Column& page, const Sharing& sharing);
  void draw_tabs(ImRect line);
  void draw_tools(ImRect line, const Sharing& sharing);
  void draw_snippet(Column& page, const Sharing& sharing);
  void draw_notice();

  std::string view_ = "coldstart";
  bool embedding_ = false;
  std::string notice_;
  double notice_until_ = 0;
};

}  // namespace kindling::ui
