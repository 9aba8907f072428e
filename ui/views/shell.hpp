#pragma once

#include <optional>
#include <string>

#include "ui/views/view.hpp"

namespace kindling::ui {

/// The header and the views under it.
class Shell {
 public:
  explicit Shell(Platform& platform);

  /// Loads and fits what the view needs, which may start before there are fonts to draw it with.
  void update();
  void draw(Column& screen);
  void apply(const NamedValues& query);
  NamedValues query() const;

  const std::string& view() const { return view_->tab.name; }
  /// Ignores what is no view's name.
  void show(const std::string& name);
  void open_file(const File& file);
  /// Takes `inputs` as the data of the method that they are named for.
  void use_data(const Inputs& inputs);

  Context context;
  std::optional<bool> dark;  ///< unless the system decides

 private:
  Platform& platform() const { return context.host.platform(); }
  bool shows_own_data() const;
  void draw_header(Column& screen, const Column& page);
  void draw_tabs(Rect line);
  void draw_tools(Rect line);
  void draw_snippet(Column& page);
  void draw_notice();

  std::vector<std::unique_ptr<View>> views_ = make_views(context);
  View* view_ = views_.front().get();
  bool embedding_ = false;
  std::string notice_;
  double notice_until_ = 0;
};

}  // namespace kindling::ui
