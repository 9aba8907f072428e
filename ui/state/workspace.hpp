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
  std::vector<ExampleProfile> profiles{};
  bool edited = false;
};

/// Data and the settings to fit it with.
struct Setup {
  std::shared_ptr<const Dataset> data{};
  NamedValues settings{};  ///< over the dataset's options; the value "auto" takes one away

  NamedValues options() const;
  bool operator==(const Setup&) const = default;
};

/// A fit's outcome, and what it came from.
struct Fit : Outcome {
  Setup setup{};
};

/// What a workspace must know of any model.
struct ModelFacts {
  std::vector<OptionSpec> settings{};
  std::vector<std::string> tuned{};
  bool worth_reusing = false;  ///< whether the next fit on the same data should be given this model
};

/// Nothing for a model of another kind.
template <class Kind>
ModelFacts facts_of(const Model& model) {
  const auto* const own = dynamic_cast<const Kind*>(&model);
  return own != nullptr ? ModelFacts{options_of(own->summary().settings), own->summary().tuned} : ModelFacts();
}

struct ModelKind {
  std::string name;
  ModelFacts (*facts)(const Model&);
  NamedValues labels{};  ///< of the options' controls
};

/// One method's data, settings and model. Controls change what is wanted, and the model on show follows once its
/// fit succeeds. If the fit fails or is cancelled, what is wanted goes back to what is shown, so nothing is lost.
class Workspace {
 public:
  Workspace(Host& host, ModelKind kind) : host_(host), kind_(std::move(kind)), fit_(host) {}

  const std::string& kind() const { return kind_.name; }
  std::string task() const { return "fit " + kind_.name; }
  const NamedValues& labels() const { return kind_.labels; }

  /// A fit that keeps all that the view shows.
  Request request(const Inputs& inputs, NamedValues options) const;

  /// Loads and fits whatever is wanted. Says whether it must be called again soon.
  bool update();

  std::vector<Sample> samples() const { return host_.samples(kind()); }
  /// A sample's name, or `own_name` for the user's latest data.
  void choose(const std::string& name);
  void use(Dataset data, NamedValues settings = {});
  void open(Dataset data, Outcome outcome);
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

  const Fit& shown() const { return shown_; }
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
  void show(Fit fit);
  void revert(std::string error);
  bool is_tunable(const std::string& option) const;
  void resume();

  Host& host_;
  ModelKind kind_;
  std::string name_;
  Setup wanted_;
  Setup fitting_;
  Fit shown_;
  Fit own_;
  ModelFacts facts_;  ///< of the model on show
  JobSlot fit_;
  std::string error_;
  bool halted_ = false;  ///< by a failure or by the user, with no model to go back to
  int revision_ = 0;
};

}  // namespace kindling::ui
