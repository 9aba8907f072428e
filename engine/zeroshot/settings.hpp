#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "kindling/zeroshot.hpp"
#include "llae/llae_settings.hpp"

namespace kindling {

struct ZeroShotSettings {
  ZeroShotMethod method = ZeroShotMethod::llae;
  LlaeSettings llae{};   ///< ESZSL takes its attribute ridge from beta
  double shrinkage = 1;  ///< added to the features' variances before they are inverted, in units of their mean
  AttributeScale scale = AttributeScale::linear;
  Direction direction = Direction::decoder;

  bool operator==(const ZeroShotSettings&) const = default;
};

}  // namespace kindling
