#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "ui/kit/controls.hpp"
#include "ui/state/evaluation.hpp"

namespace kindling::ui {

class MethodView;

/// What the views share.
struct Context {
  Host host;
  std::function<void(const std::string& view)> show_view;
  std::set<std::string> hidden{};      ///< the parts that a teacher has left out
  std::vector<MethodView*> methods{};  ///< in the order of their tabs
  MethodView* compared = nullptr;      ///< the one that Compare shows

  bool shows(const std::string& part) const { return !hidden.contains(part); }
  /// Null for what is no method's name.
  MethodView* method(const std::string& name) const;
  std::vector<Choice> method_choices() const;
  /// Ignores what is no method's name.
  void compare(const std::string& name);
};

struct Tab {
  std::string name;  ///< the value of `view` in the address
  std::string label;
  std::string part = name;  ///< by which `hide` leaves it out
};

/// What one tab shows.
class View {
 public:
  View(Context& context, Tab own_tab) : tab(std::move(own_tab)), context_(context) {}
  View(const View&) = delete;
  View& operator=(const View&) = delete;
  virtual ~View() = default;

  virtual void draw(Column& page) = 0;
  /// Takes its own parameters from the address, and ignores the rest.
  virtual void apply(const NamedValues& /*query*/) {}
  virtual NamedValues query() const { return {}; }
  /// The one whose data is on show, if any.
  virtual Workspace* active_workspace() { return nullptr; }
  /// Another view is about to be shown, and should have the processor.
  virtual void leave() {}
  virtual void open_file(const File& /*file*/) {}

  const Tab tab;

 protected:
  Context& context_;
};

/// The headlines of a verdict.
struct Headlines {
  std::string helped = "It beats the baseline";
  std::string no_difference = "No clear difference";
  std::string hurt = "The baseline wins";
};

/// A table that Your data offers to save.
struct Export {
  std::string name;  ///< of the file, without ".csv"
  std::string label;
  Request request;
};

/// The view of one kind of model, whose name is also its tab's. Compare and Your data know it by this alone.
class MethodView : public View {
 public:
  MethodView(Context& context, const std::string& label, ModelKind kind, NamedValues comparison_options = {});

  void apply(const NamedValues& query) override { workspace.apply(query); }
  NamedValues query() const override { return workspace.query(); }
  Workspace* active_workspace() override { return &workspace; }
  void leave() override { context_.compared = this; }

  virtual bool opens(const Model& model) const { return model.kind() == tab.name; }
  virtual Headlines headlines() const { return {}; }
  /// Only asked while the workspace is ready.
  virtual std::optional<Export> main_table() { return std::nullopt; }

  Workspace workspace;
  Evaluation comparison;
};

/// Every view, in the order of the tabs.
std::vector<std::unique_ptr<View>> make_views(Context& context);

}  // namespace kindling::ui
