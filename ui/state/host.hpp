#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ui/platform.hpp"
#include "ui/state/request.hpp"
#include "ui/state/samples.hpp"

namespace kindling::ui {

/// The platform, in the views' terms. It keeps track of the jobs and the assets that are on their way.
class Host {
 public:
  struct Running {
    std::function<void(Outcome)> done;
    std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
    std::string stage = "Starting";
    double fraction = 0;

    double seconds() const;
  };

  explicit Host(Platform& platform) : platform_(platform) {}

  int start(Job job, std::function<void(Outcome)> done);
  void cancel(int job);
  /// Null once the job has ended.
  Running* find(int job);
  void finish(int job, Outcome outcome);

  /// Null until it has been read; the first call asks for it.
  const File* asset(const std::string& path);
  void receive_asset(const std::string& path, std::string bytes);
  void fail_asset(const std::string& path, const std::string& reason);
  /// Why an asset could not be read, if one could not. It is not asked for again until `retry_assets`.
  const std::string& asset_error() const { return asset_error_; }
  void retry_assets();
  /// Those whose files are there. None until the catalogue has been read.
  std::vector<Sample> samples(const std::string& kind);

  bool busy() const;
  Platform& platform() const { return platform_; }

  /// A passing message.
  std::string notice;

 private:
  Platform& platform_;
  std::map<int, Running> running_;
  int last_job_ = 0;
  std::map<std::string, std::optional<File>> assets_;
  std::string asset_error_;
  Catalog catalog_;
};

/// One job at a time. Starting another, or destroying this, cancels the last, so a stale answer never arrives.
class JobSlot {
 public:
  explicit JobSlot(Host& host) : host_(host) {}
  JobSlot(const JobSlot&) = delete;
  JobSlot& operator=(const JobSlot&) = delete;
  ~JobSlot() { cancel(); }

  void start(Request request, std::function<void(Outcome)> done, bool csv = false);
  void cancel() { host_.cancel(job_); }
  const Host::Running* running() const { return host_.find(job_); }

 private:
  Host& host_;
  int job_ = 0;
};

}  // namespace kindling::ui
