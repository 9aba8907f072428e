#include "ui/state/host.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace kindling::ui {
namespace {

constexpr const char* catalog_path = "samples/catalog.json";

}  // namespace

double Host::Running::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
}

int Host::start(Job job, std::function<void(Outcome)> done) {
  job.id = ++last_job_;
  running_[job.id] = {std::move(done)};
  platform_.start(std::move(job));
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
  if (const auto ended = running_.extract(job)) ended.mapped().done(std::move(outcome));
}

const File* Host::asset(const std::string& path) {
  const auto [entry, is_new] = assets_.try_emplace(path);
  if (is_new) platform_.read_asset(path);
  return entry->second ? &*entry->second : nullptr;
}

void Host::receive_asset(const std::string& path, std::string bytes) {
  if (path == catalog_path && !error_of([&] { catalog_ = read_catalog(bytes); }).empty())
    return fail_asset(path, "it is not a list of samples.");
  assets_[path] = File(path, std::move(bytes));
}

void Host::fail_asset(const std::string& path, const std::string& reason) {
  asset_error_ = format("{} could not be loaded: {}", path, reason);
}

void Host::retry_assets() {
  if (std::exchange(asset_error_, {}).empty()) return;
  std::erase_if(assets_, [](const auto& asset) { return !asset.second; });
}

std::vector<Sample> Host::samples(const std::string& kind) {
  if (asset(catalog_path) == nullptr) return {};
  std::vector<Sample> offered = catalog_[kind];
  const auto is_there = [&](const auto& input) { return platform_.has_asset("samples/" + input.second); };
  std::erase_if(offered, [&](const Sample& sample) { return !std::ranges::all_of(sample.inputs, is_there); });
  return offered;
}

bool Host::busy() const {
  const bool loading = std::ranges::any_of(assets_, [](const auto& asset) { return !asset.second; });
  return !running_.empty() || (loading && asset_error_.empty());
}

void JobSlot::start(Request request, std::function<void(Outcome)> done, bool csv) {
  cancel();
  job_ = host_.start({.request = std::move(request), .csv = csv}, std::move(done));
}

}  // namespace kindling::ui
