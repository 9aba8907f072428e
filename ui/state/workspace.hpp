#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ui/state/host.hpp"
#include "ui/state/query.hpp"

namespace kindling::ui {

/// The name of every dataset that is not a sample.
inline const std::string own_name = "own";

struct Dataset {
  std::string name = own_name;
  std::string about{};
  Inputs inputs{};  ///< none behind an opened model
  NamedValues options{};
  Value profiles{};
  bool edited = false;
};

/// Data and the settings to fit it with.
struct Setup {
  std::shared_ptr<const Dataset> data{};
  NamedValues settings{};  ///< over the dataset's options; the value "auto" takes one away

  NamedValues options() const;
  bool operator==(const Setup&) const = default;
};

struct Fitted {
  Setup setup{};
  ModelRef model{};
  Value report{};
};

/// One method's data, settings and model. Controls change what is wanted, and the model on show follows once its
/// fit succeeds. If the fit fails or is cancelled, what is wanted goes back to what is shown, so nothing is lost.
class Workspace {
 public:
  Workspace(Host& host, std::string kind) : host_(host), kind_(std::move(kind)), fit_(host) {}

  const std::string& kind() const { return kind_; }
  std::string task() const { return "fit " + kind_; }

  /// A fit that keeps all that the view shows.
  Question question(const Inputs& inputs, NamedValues options) const;

  /// Loads and fits whatever is wanted. Says whether it must be called again soon.
  bool update();

  /// The samples whose files are there.
  std::vector<Value> samples() const;
  /// A sample's name, or `own_name` for the user's latest data.
  void choose(const std::string& name);
  void use(Dataset data, NamedValues settings = {});
  void open(Dataset data, ModelRef model, Value report);
  bool has_own_data() const { return own_.model != nullptr; }
  /// Empty until the catalogue has named the first sample.
  const std::string& dataset_name() const { return name_; }

  const Setup& wanted() const { return wanted_; }
  /// What the control for an option should show: the value wanted, or else the one that the fit chose.
  std::string setting(const std::string& name) const;
  void change(const NamedValues& settings);
  /// Also fixes what was tuned at its present value, so that one thing changes, and quickly.
  void adjust(const std::string& name, const std::string& value);
  bool automatic() const;
  void set_automatic(bool on);
  void start_over();

  void apply(const NamedValues& query);
  /// Nothing, for the user's own data.
  NamedValues query() const;

  const Fitted& shown() const { return shown_; }
  /// Whether the model on show is of the dataset that is chosen, though perhaps not yet of its settings.
  bool ready() const { return shown_.model && shown_.setup.data->name == name_; }
  bool settled() const { return shown_.model && shown_.setup == wanted_; }
  bool refittable() const { return ready() && !shown_.setup.data->inputs.empty(); }
  /// Rises with each new model.
  int revision() const { return revision_; }
  const std::string& error() const { return error_; }
  const JobSlot& fit() const { return fit_; }
  bool halted() const { return halted_; }
  void cancel();

 private:
  void load_sample();
  void start_fit();
  void show(Fitted fitted);
  void revert(std::string error);
  bool is_tunable(const std::string& option) const;
  void resume();

  Host& host_;
  std::string kind_;
  std::string name_;
  Setup wanted_;
  Setup fitting_;
  Fitted shown_;
  Fitted own_;
  JobSlot fit_;
  std::string error_;
  bool halted_ = false;  ///< by a failure or by the user, with no model to go back to
  int revision_ = 0;
};

}  // namespace kindling::ui
