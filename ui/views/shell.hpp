#pragma once

#include <optional>
#include <string>

#include "ui/views/view.hpp"

namespace kindling::ui {

/// How the host shares the demo. All are empty where it cannot.
struct Sharing {
  std::function<std::string(const std::string& query)> link{};
  std::function<std::string(const std::string& query)> embed_snippet{};
  std::function<void(const std::string& text)> copy{};
};

/// The header and the views under it.
class Shell {
 public:
  explicit Shell(Platform& platform);

  /// Loads and fits what the view needs, which may start before there are fonts to draw it with.
  void update();
  void draw(Column& screen, const Sharing& sharing);
  void apply(const NamedValues& query);
  NamedValues query() const;

  const std::string& view() const { return view_->tab.name; }
  /// Ignores what is no view's name.
  void show(const std::string& name);
  void open_file(const FileRef& file);
  /// Takes `inputs` as the data of the method that they are named for.
  void use_data(const Inputs& inputs);

  Context context;
  std::optional<bool> dark;  ///< unless the system decides

 private:
  bool shows_own_data() const;
  void draw_header(Column& screen, const Column& page, const Sharing& sharing);
  void draw_tabs(Rect line);
  void draw_tools(Rect line, const Sharing& sharing);
  void draw_snippet(Column& page, const Sharing& sharing);
  void draw_notice();

  std::vector<std::unique_ptr<View>> views_ = make_views(context);
  View* view_ = views_.front().get();
  bool embedding_ = false;
  std::string notice_;
  double notice_until_ = 0;
};

}  // namespace kindling::ui
