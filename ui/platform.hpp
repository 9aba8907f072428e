#pragma once

#include <functional>
#include <memory>
#include <string>

#include "kindling/task.hpp"

namespace kindling::ui {

/// A slow task, to be run away from the thread that draws.
struct Job {
  int id = 0;
  Request request;
  bool csv = false;  ///< whether to answer with the main table as CSV, in place of the report
};

/// Its sentences hold their mentions of options as data, for a view to name by its controls.
struct Outcome {
  Report report{};                       ///< views read its sentences and its typed result
  std::shared_ptr<const Model> model{};  ///< of a fit
  std::string csv{};
  std::string error{};  ///< empty on success

  /// Null unless the task made a `Result`.
  template <class Result>
  const Result* result() const {
    return std::any_cast<Result>(&report.result.value);
  }
};

/// Runs a job on the calling thread. A failure is in the outcome, not thrown.
Outcome perform(const Job& job, const Progress& progress);
/// What `work` threw, with its mentions as data. Empty if it threw nothing.
std::string error_of(const std::function<void()>& work);

/// A result that has just come on show.
struct ShownResult {
  std::string view;
  std::string task;
  std::string dataset;
  std::function<Report()> report;  ///< made only for a host that passes it on
};

/// What the desktop and the browser do differently. Every call returns at once. An answer goes to the `App` method
/// that is named here, on the drawing thread but never from inside the call, and the host then draws a frame.
class Platform {
 public:
  Platform() = default;
  Platform(const Platform&) = delete;
  Platform& operator=(const Platform&) = delete;
  virtual ~Platform() = default;

  /// Answers with `job_advanced` and `job_finished`. Jobs run side by side: an evaluation must not delay a fit.
  virtual void start(Job job) = 0;
  /// The job's answer is no longer wanted, and is ignored if it still comes.
  virtual void cancel(int job) = 0;

  /// Paths are under assets/: "fonts/regular.ttf", "samples/toy/source.csv".
  virtual bool has_asset(const std::string& path) const = 0;
  /// Answers with `asset_read` or `asset_failed`.
  virtual void read_asset(const std::string& path) = 0;

  /// Lets the user pick one file. Answers with `open_file`, or not at all if they back out.
  virtual void choose_file() = 0;
  /// Offers `file` under its name. May answer with `notify`.
  virtual void save_file(File file) = 0;

  virtual void copy_text(const std::string& text) = 0;
  /// For the Paste button. Answers with `paste`, or with `notify` if the clipboard cannot be read.
  virtual void read_clipboard() = 0;

  virtual bool prefers_dark() const = 0;

  /// The address of the demo in the state `query`. Empty where it has none, and then nothing offers to share.
  virtual std::string link(const std::string& /*query*/) const { return {}; }
  /// HTML that embeds the demo in the state `query`.
  virtual std::string embed_snippet(const std::string& /*query*/) const { return {}; }
  /// The state has changed. `query` is percent-encoded, has no "?", and holds nothing from the user's own data.
  virtual void query_changed(const std::string& /*query*/) {}
  virtual void result_shown(const ShownResult& /*result*/) {}
};

}  // namespace kindling::ui
