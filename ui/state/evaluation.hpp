#pragma once

#include <string>
#include <utility>

#include "ui/state/workspace.hpp"

namespace kindling::ui {

/// An evaluation that follows a workspace's data and settings.
class Evaluation {
 public:
  Evaluation(Host& host, const Workspace& workspace, std::string view, NamedValues options = {})
      : host_(host), workspace_(workspace), view_(std::move(view)), options_(std::move(options)), job_(host) {}

  /// Drops a result that is out of date, and starts anew once the fit has settled.
  void update();
  /// Stops until the next `update`, to leave the processor to what is on show.
  void pause();
  /// Stops until `restart`, or until the data or settings change.
  void cancel() { job_.cancel(); }
  void restart() { evaluated_ = {}; }

  /// Empty unless it is of the model on show.
  const Outcome& outcome() const;
  const Comparison* result() const { return outcome().result<Comparison>(); }
  const JobSlot& job() const { return job_; }
  bool cancelled() const;
  /// Offers the result as a CSV file.
  void save() const;

 private:
  Host& host_;
  const Workspace& workspace_;
  std::string view_;
  NamedValues options_;
  JobSlot job_;
  Setup evaluated_;
  Outcome outcome_;
};

}  // namespace kindling::ui
