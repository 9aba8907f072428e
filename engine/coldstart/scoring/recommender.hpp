#pragma once

#include <functional>
#include <optional>

#include "coldstart/scoring/blend.hpp"
#include "coldstart/scoring/neighbours.hpp"
#include "llae/weights.hpp"

namespace kindling {

/// A fitted cold-start method, in numbers rather than ids.
struct Recommender {
  Encoder encoder{};
  Weights weights{};
  BaseRates popularity{};
  std::optional<Neighbours> neighbours{};
  Blend blend{};

  Index items() const { return popularity.rates.size(); }
  Index signals() const { return 1 + (neighbours ? std::ssize(neighbours->names()) : 0); }

  /// Calls `visit` for each newcomer, on all cores. One of whom nothing usable is known has no evidence.
  void weigh(const SideInfo& newcomers,
             const std::function<void(Index user, const std::optional<Evidence>&)>& visit) const;

  /// One an item. Without evidence, popularity's.
  Floats logits(const std::optional<Evidence>& evidence) const {
    return evidence ? blend.logits(*evidence, popularity) : popularity.log_odds;
  }
};

}  // namespace kindling
