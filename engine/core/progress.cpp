#include "kindling/progress.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "kindling/error.hpp"

namespace kindling {

struct Progress::Listener {
  Callback callback;
  std::mutex mutex;
  double furthest = 0;
  bool cancelled = false;
};

Progress::Progress(Callback callback) : listener_(std::make_shared<Listener>()) {
  listener_->callback = std::move(callback);
}

void Progress::report(std::string_view stage, double fraction) const {
  if (!listener_) return;
  const std::scoped_lock lock(listener_->mutex);
  listener_->furthest = std::max(listener_->furthest, start_ + length_ * std::clamp(fraction, 0.0, 1.0));
  listener_->cancelled = listener_->cancelled || !listener_->callback(stage, listener_->furthest);
  if (listener_->cancelled) throw Cancelled();
}

Progress Progress::part(double from, double to) const {
  Progress inner = *this;
  inner.start_ = start_ + length_ * from;
  inner.length_ = length_ * (to - from);
  return inner;
}

Progress Progress::step(std::ptrdiff_t index, std::ptrdiff_t count) const {
  const double share = 1.0 / static_cast<double>(count);
  return part(static_cast<double>(index) * share, static_cast<double>(index + 1) * share);
}

}  // namespace kindling
