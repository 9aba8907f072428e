#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/fit_options.hpp"
#include "llae/llae_settings.hpp"

namespace kindling {

enum class ZeroShotMethod : std::uint8_t { llae, eszsl, dap };
inline constexpr std::array zeroshot_method_names{"llae", "eszsl", "dap"};

/// Where an example meets the classes: among the features, as W's, or among the attributes, as Wx (Eq. 14).
enum class Direction : std::uint8_t { decoder, encoder };
inline constexpr std::array direction_names{"decoder", "encoder"};

/// `root` takes square roots and gives each class unit length, which suits shares and counts.
enum class AttributeScale : std::uint8_t { linear, root };
inline constexpr std::array attribute_scale_names{"linear", "root"};

struct ZeroShotSettings {
  ZeroShotMethod method = ZeroShotMethod::llae;
  LlaeSettings llae{};   ///< ESZSL takes its attribute ridge from beta
  double shrinkage = 1;  ///< added to the features' variances before they are inverted, in units of their mean
  AttributeScale scale = AttributeScale::linear;
  Direction direction = Direction::decoder;

  bool operator==(const ZeroShotSettings&) const = default;
};

struct ZeroShotOptions {
  FitOptions fit;
  ZeroShotMethod method = ZeroShotMethod::llae;
  std::optional<double> lambda;
  std::optional<double> beta;
  std::optional<int> rank;
  std::optional<double> corruption;
  std::optional<double> shrinkage;
  std::optional<AttributeScale> scale;
  std::optional<Direction> direction;

  /// The baselines have one form, whatever the preset.
  bool as_published() const { return fit.preset == Preset::paper && method == ZeroShotMethod::llae; }
  double corruption_share() const { return corruption.value_or(as_published() ? 0.1 : 0); }

  void declare(Options& options);
};

}  // namespace kindling
