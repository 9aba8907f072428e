#pragma once

#include <cstdint>
#include <limits>

#include "kindling/options.hpp"

namespace kindling {

enum class Preset : std::uint8_t { standard, paper };

/// What every fit and evaluation takes. A method's options struct has one of these as its member `fit`.
struct FitOptions {
  Preset preset = Preset::standard;
  bool no_tune = false;
  int seed = 1;

  void declare(Options& options) {
    options.choice("preset", preset, {"default", "paper"}, "Kindling's own form of the method, or the published one");
    options.flag("no-tune", no_tune,
                 "Take fixed defaults for the settings that were not given, instead of tuning them");
    options.integer("seed", seed, {0, std::numeric_limits<int>::max()}, "Seed of every random choice");
  }
};

}  // namespace kindling
