#pragma once

#include <functional>
#include <memory>
#include <string_view>

namespace kindling {

/// How a long job says where it is, and how its caller stops it. A default one reports to nobody.
class Progress {
 public:
  /// Gets the stage in plain words and the share of the whole job that is done, which never falls.
  /// Returning false cancels the job. Calls may come from any thread, but one at a time.
  using Callback = std::function<bool(std::string_view stage, double fraction)>;

  Progress() = default;
  explicit Progress(Callback callback);

  /// Throws `Cancelled` once the callback has returned false.
  void report(std::string_view stage, double fraction) const;

  /// For a step that makes up the span from `from` to `to` of this job, and itself counts from 0 to 1.
  Progress part(double from, double to) const;

  /// For step `index` of `count` equal steps.
  Progress step(std::ptrdiff_t index, std::ptrdiff_t count) const;

 private:
  struct Listener;
  std::shared_ptr<Listener> listener_;
  double start_ = 0;
  double length_ = 1;
};

}  // namespace kindling
