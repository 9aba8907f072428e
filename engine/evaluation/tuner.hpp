#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <utility>
#include <vector>

#include "kindling/progress.hpp"

namespace kindling {

/// A search for settings. Its owner offers candidates from their space; each is evaluated once, and replaces the best
/// so far only if an acceptance rule says so.
template <class Settings, class Score>
class Tuner {
 public:
  struct Step {
    Settings settings;
    Score score;
  };
  using Trace = std::deque<Step>;
  using Evaluation = std::function<Score(const Settings&, const Progress&)>;
  using Acceptance = std::function<bool(const Score& candidate, const Score& best)>;

  Tuner(Settings start, Evaluation evaluate, Progress progress)
      : best_(std::move(start)), evaluate_(std::move(evaluate)), progress_(std::move(progress)) {}

  const Settings& best() const { return best_; }

  /// Everything that was evaluated, in order.
  const Trace& trace() const { return trace_; }

  /// The step of `trace` that would be the best, had each been considered in turn under this rule.
  static const Step& best_in(const Trace& trace, const Acceptance& accept) {
    const Step* best = &trace.front();
    for (const Step& step : trace) {
      if (&step != best && accept(step.score, best->score)) best = &step;
    }
    return *best;
  }

  const Score& score(const Settings& settings) {
    const auto known = std::ranges::find(trace_, settings, &Step::settings);
    if (known != trace_.end()) return known->score;
    Score found = evaluate_(settings, progress_.part(share_done(trace_.size()), share_done(trace_.size() + 1)));
    return trace_.emplace_back(Step{settings, std::move(found)}).score;
  }

  /// Whether `candidate` became the best.
  bool consider(const Settings& candidate, const Acceptance& accept) {
    const Score& best = score(best_);
    if (candidate == best_ || !accept(score(candidate), best)) return false;
    best_ = candidate;
    return true;
  }

  /// How far `path` leads from the best settings, if each step must be accepted over the one before it.
  Settings follow(const std::vector<Settings>& path, const Acceptance& accept) {
    Settings reached = best_;
    for (const Settings& next : path) {
      const Score& before = score(reached);
      if (!accept(score(next), before)) break;
      reached = next;
    }
    return reached;
  }

  /// Moves `field` to each of `values`, in turn, until one is not accepted. Whether any was.
  template <class Value>
  bool walk(Value Settings::* field, const std::vector<Value>& values, const Acceptance& accept) {
    std::vector<Settings> path(values.size(), best_);
    for (std::size_t at = 0; at < path.size(); ++at) path[at].*field = values[at];
    const Settings start = std::exchange(best_, follow(path, accept));
    return best_ != start;
  }

  /// Begins another search, which need not evaluate again what this one has.
  void restart(Settings start) { best_ = std::move(start); }

 private:
  /// How many steps there will be is not known, so each takes a share of what is left.
  static double share_done(std::size_t steps) {
    constexpr double steps_to_half = 6;
    return static_cast<double>(steps) / (static_cast<double>(steps) + steps_to_half);
  }

  Settings best_;
  Evaluation evaluate_;
  Progress progress_;
  Trace trace_;
};

}  // namespace kindling
