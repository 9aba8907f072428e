#pragma once

#include "kindling/zeroshot.hpp"
#include "llae/llae_settings.hpp"

namespace kindling {

/// A value for each option. Each method takes its own settings from these.
struct ZeroShotSettings {
  ZeroShotMethod method = ZeroShotMethod::llae;
  double lambda = 0;
  double beta = 0;
  int rank = 0;
  double shrinkage = 1;  ///< added to the features' variances before they are inverted, in units of their mean
  AttributeScale scale = AttributeScale::linear;
  Direction direction = Direction::decoder;

  LlaeSettings llae() const { return {.lambda = lambda, .beta = beta, .rank = rank}; }
  bool operator==(const ZeroShotSettings&) const = default;
};

}  // namespace kindling
