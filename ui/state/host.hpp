#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kindling/task.hpp"
#include "ui/state/value.hpp"

namespace kindling {
class File;
class Model;
}  // namespace kindling

namespace kindling::ui {

class Platform;
struct Outcome;

using FileRef = std::shared_ptr<const File>;
using ModelRef = std::shared_ptr<const Model>;
using Inputs = std::map<std::string, FileRef>;

FileRef make_file(std::string name, std::string bytes);
const std::string& file_name(const FileRef& file);

/// A `Request` with its options as text. "set.age" is the entry "age" of the option "set".
struct Question {
  std::string task;
  Inputs inputs{};
  NamedValues options{};
  ModelRef model{};
  std::string csv_table{};
};

struct Answer {
  Value report{};
  std::string csv{};
  ModelRef model{};
  std::string error{};
};

/// For the quick questions to a model, which are answered within the frame.
Answer ask(const Question& question);

const std::vector<InputSpec>& inputs_of(const std::string& task);
/// One of the task's own options, or null.
const OptionSpec* find_option(const std::string& task, std::string_view name);
/// Also true for the options that say how to read its inputs.
bool takes_option(const std::string& task, const std::string& name);

/// The platform, in the views' terms. It keeps track of the jobs and the assets that are on their way.
class Host {
 public:
  struct Running {
    std::function<void(Answer)> done;
    bool wants_csv = false;
    std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
    std::string stage = "Starting";
    double fraction = 0;

    double seconds() const;
  };

  explicit Host(Platform& platform) : platform_(platform) {}

  int start(const Question& question, std::function<void(Answer)> done);
  void cancel(int job);
  /// Null once the job has ended.
  Running* find(int job);
  void finish(int job, Outcome outcome);

  bool has_asset(const std::string& path) const;
  /// Null until it has been read; the first call asks for it.
  FileRef asset(const std::string& path);
  void receive_asset(const std::string& path, std::string bytes);
  void fail_asset(const std::string& path, const std::string& reason);
  /// Why an asset could not be read, if one could not. It is not asked for again until `retry_assets`.
  const std::string& asset_error() const { return asset_error_; }
  void retry_assets();
  /// Missing until it has been read.
  Value catalog();

  bool busy() const;

  void choose_file();
  void read_clipboard();
  void save(std::string name, std::string bytes);
  void save(std::string name, const ModelRef& model, bool with_source);
  void announce(const std::string& view, const std::string& task, const std::string& dataset, const Value& report);

  /// A passing message.
  std::string notice;

 private:
  Platform& platform_;
  std::map<int, Running> running_;
  int last_job_ = 0;
  std::map<std::string, FileRef> assets_;
  std::string asset_error_;
  Value catalog_;
};

/// One job at a time. Starting another, or destroying this, cancels the last, so a stale answer never arrives.
class JobSlot {
 public:
  explicit JobSlot(Host& host) : host_(host) {}
  JobSlot(const JobSlot&) = delete;
  JobSlot& operator=(const JobSlot&) = delete;
  ~JobSlot() { cancel(); }

  void start(const Question& question, std::function<void(Answer)> done);
  void cancel() { host_.cancel(job_); }
  const Host::Running* running() const { return host_.find(job_); }

 private:
  Host& host_;
  int job_ = 0;
};

}  // namespace kindling::ui
