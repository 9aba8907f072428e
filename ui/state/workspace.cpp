#include "ui/state/workspace.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace kindling::ui {
namespace {

/// A younger fit is left to finish, so that results keep coming while a slider is dragged.
constexpr double seconds_before_refit = 0.3;

}  // namespace

NamedValues Setup::options() const {
  NamedValues all = overlaid(data ? data->options : NamedValues(), settings);
  std::erase_if(all, [](const auto& option) { return option.second == "auto"; });
  return all;
}

void Workspace::load_sample() {
  const std::vector<Sample> offered = samples();
  if (offered.empty()) return;
  auto sample = std::ranges::find(offered, name_, &Sample::name);
  if (sample == offered.end()) {
    if (!name_.empty()) host_.notice = format("There is no sample “{}” here, so this is the first one.", name_);
    sample = offered.begin();
    name_ = sample->name;
  }
  Dataset data{.name = name_, .about = sample->about, .options = sample->options, .profiles = sample->profiles};
  for (const auto& [input, path] : sample->inputs) {
    if (const File* const file = host_.asset("samples/" + path)) data.inputs[input] = *file;
  }
  if (data.inputs.size() == sample->inputs.size()) wanted_.data = std::make_shared<const Dataset>(std::move(data));
}

bool Workspace::update() {
  if (halted_) return false;
  if (!wanted_.data && name_ != own_name) load_sample();
  if (!wanted_.data) return false;
  if (settled()) {
    fit_.cancel();
    return false;
  }
  if (const Host::Running* const running = fit_.running()) {
    if (fitting_ == wanted_) return false;
    if (fitting_.data == wanted_.data && running->seconds() < seconds_before_refit) return true;
  }
  start_fit();
  return false;
}

Request Workspace::request(const Inputs& inputs, NamedValues options) const {
  if (find_option(task(), "keep-source") != nullptr) assign(options, "keep-source", "true");
  return make_request(task(), inputs, options);
}

void Workspace::start_fit() {
  fitting_ = wanted_;
  Request refit = request(fitting_.data->inputs, fitting_.options());
  if (facts_.worth_reusing && shown_.setup.data == fitting_.data) refit.model = shown_.model;
  fit_.start(std::move(refit), [this](Outcome outcome) {
    if (outcome.error.empty()) {
      show({std::move(outcome), fitting_});
    } else if (fitting_ == wanted_) {
      revert(with_labels(outcome.error, labels()));
    }
  });
}

void Workspace::show(Fit fit) {
  shown_ = std::move(fit);
  facts_ = kind_.facts(*shown_.model);
  if (shown_.setup.data->name == own_name) own_ = shown_;
  ++revision_;
  host_.platform().result_shown({kind(), task(), shown_.setup.data->name, [&] { return shown_.report; }});
}

void Workspace::revert(std::string error) {
  error_ = std::move(error);
  halted_ = !shown_.model;
  if (halted_) return;
  wanted_ = shown_.setup;
  name_ = wanted_.data->name;
}

void Workspace::cancel() {
  fit_.cancel();
  revert("");
}

void Workspace::resume() {
  halted_ = false;
  error_.clear();
  host_.retry_assets();
}

void Workspace::choose(const std::string& name) {
  resume();
  fit_.cancel();
  name_ = name;
  wanted_ = {};
  if (name != own_name || !own_.model) return;
  wanted_ = own_.setup;
  show(own_);
}

void Workspace::use(Dataset data, NamedValues settings) {
  resume();
  name_ = data.name;
  wanted_ = {std::make_shared<const Dataset>(std::move(data)), std::move(settings)};
}

void Workspace::open(Dataset data, Outcome outcome) {
  fit_.cancel();
  use(std::move(data));
  show({std::move(outcome), wanted_});
}

void Workspace::start_over() {
  const bool own = name_ == own_name;
  if (own && error_.empty()) {
    resume();
  } else {
    choose(own ? "" : name_);
  }
}

std::string Workspace::setting(const std::string& name) const {
  const auto used = std::ranges::find(facts_.settings, name, &OptionSpec::name);
  return value_of(wanted_.options(), name).value_or(used == facts_.settings.end() ? "" : used->default_value);
}

void Workspace::change(const NamedValues& settings) {
  if (settings.empty() || (wanted_.data && wanted_.data->inputs.empty())) return;
  resume();
  wanted_.settings = overlaid(wanted_.settings, settings);
}

void Workspace::adjust(const std::string& name, const std::string& value) {
  set_automatic(false);
  change({{name, value}});
}

bool Workspace::is_tunable(const std::string& option) const {
  const OptionSpec* const spec = find_option(task(), option);
  const bool numeric = spec != nullptr && (spec->kind == OptionKind::number || spec->kind == OptionKind::integer);
  return numeric && option != "seed" && option != "min-rating";
}

bool Workspace::automatic() const {
  return std::ranges::none_of(wanted_.options(), [&](const auto& option) { return is_tunable(option.first); });
}

void Workspace::set_automatic(bool on) {
  if (!on) {
    for (const std::string& name : facts_.tuned) {
      if (!setting(name).empty()) change({{name, setting(name)}});
    }
    return;
  }
  resume();
  std::erase_if(wanted_.settings,
                [&](const auto& option) { return is_tunable(option.first) || option.first == "codebook-from"; });
  for (const auto& [name, value] : wanted_.options()) {
    if (is_tunable(name)) change({{name, "auto"}});
  }
}

void Workspace::apply(const NamedValues& query) {
  if (const auto name = value_of(query, "dataset"); name && *name != name_) choose(*name);
  NamedValues settings = query;
  std::erase_if(settings, [&](const auto& entry) { return !find_task(task()).takes_option(entry.first); });
  change(settings);
}

NamedValues Workspace::query() const {
  if (name_.empty() || name_ == own_name) return {};
  return overlaid({{"dataset", name_}}, wanted_.settings);
}

}  // namespace kindling::ui
