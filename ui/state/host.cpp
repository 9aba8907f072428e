#include "ui/state/host.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "kindling/task.hpp"
#include "ui/platform.hpp"

namespace kindling::ui {
namespace {

Job to_job(const Question& question, int id) {
  Job job{id, {.task = question.task, .model = question.model}, question.csv_table};
  for (const auto& [name, file] : question.inputs) job.request.inputs[name] = *file;
  for (const auto& [name, value] : question.options) {
    const OptionSpec* const spec = find_option(question.task, name);
    if (name.starts_with("set.")) {
      job.request.options["set"][name.substr(4)].push_back(value);
    } else if (spec != nullptr && spec->kind == OptionKind::list) {
      job.request.options[name].push_back(value);
    } else {
      job.request.options[name] = value;
    }
  }
  return job;
}

Answer to_answer(Outcome outcome, bool is_csv) {
  if (!outcome.error.empty()) return {.error = std::move(outcome.error)};
  if (is_csv) return {.csv = std::move(outcome.text)};
  return {.report = Value::parse(outcome.text), .model = std::move(outcome.model)};
}

}  // namespace

FileRef make_file(std::string name, std::string bytes) {
  return std::make_shared<const File>(std::move(name), std::move(bytes));
}

const std::string& file_name(const FileRef& file) { return file->name(); }

Answer ask(const Question& question) {
  return to_answer(perform(to_job(question, 0), {}), !question.csv_table.empty());
}

const std::vector<InputSpec>& inputs_of(const std::string& task) { return find_task(task).inputs; }

const OptionSpec* find_option(const std::string& task, std::string_view name) {
  const std::vector<OptionSpec>& specs = find_task(task).options;
  const auto spec = std::ranges::find(specs, name, &OptionSpec::name);
  return spec == specs.end() ? nullptr : &*spec;
}

bool takes_option(const std::string& task, const std::string& name) { return find_task(task).takes_option(name); }

double Host::Running::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
}

int Host::start(const Question& question, std::function<void(Answer)> done) {
  running_[++last_job_] = {std::move(done), !question.csv_table.empty()};
  platform_.start(to_job(question, last_job_));
  return last_job_;
}

void Host::cancel(int job) {
  if (running_.erase(job) > 0) platform_.cancel(job);
}

Host::Running* Host::find(int job) {
  const auto found = running_.find(job);
  return found == running_.end() ? nullptr : &found->second;
}

void Host::finish(int job, Outcome outcome) {
  if (const auto ended = running_.extract(job)) {
    ended.mapped().done(to_answer(std::move(outcome), ended.mapped().wants_csv));
  }
}

bool Host::has_asset(const std::string& path) const { return platform_.has_asset(path); }

FileRef Host::asset(const std::string& path) {
  if (assets_.try_emplace(path).second) platform_.read_asset(path);
  return assets_[path];
}

void Host::receive_asset(const std::string& path, std::string bytes) {
  assets_[path] = make_file(path, std::move(bytes));
}

void Host::fail_asset(const std::string& path, const std::string& reason) {
  asset_error_ = format("{} could not be loaded: {}", path, reason);
}

void Host::retry_assets() {
  if (std::exchange(asset_error_, {}).empty()) return;
  std::erase_if(assets_, [](const auto& asset) { return !asset.second; });
}

Value Host::catalog() {
  const FileRef file = asset("samples/catalog.json");
  if (file && !catalog_) catalog_ = Value::parse(file->bytes());
  return catalog_;
}

bool Host::busy() const {
  const bool loading = std::ranges::any_of(assets_, [](const auto& asset) { return !asset.second; });
  return !running_.empty() || (loading && asset_error_.empty());
}

void Host::choose_file() { platform_.choose_file(); }
void Host::read_clipboard() { platform_.read_clipboard(); }
void Host::save(std::string name, std::string bytes) { platform_.save_file({std::move(name), std::move(bytes)}); }
void Host::save(std::string name, const ModelRef& model, bool with_source) {
  save(std::move(name), with_source ? save_model(*model) : save_model_without_source(*model));
}

void Host::announce(const std::string& view, const std::string& task, const std::string& dataset, const Value& report) {
  // Views, tasks and samples have plain names, which need no escaping.
  platform_.result_shown(
      format(R"({{"view":"{}","task":"{}","dataset":"{}","report":{}}})", view, task, dataset, report.json()));
}

void JobSlot::start(const Question& question, std::function<void(Answer)> done) {
  cancel();
  job_ = host_.start(question, std::move(done));
}

}  // namespace kindling::ui
