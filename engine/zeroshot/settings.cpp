#include "zeroshot/settings.hpp"

namespace kindling {

void ZeroShotOptions::declare(Options& options) {
  options.choice("method", method, "LLAE or one of its baselines");
  options.number("lambda", lambda, {0, 1e9}, "Weight of the encoder's term. Tuned if not given");
  options.number("beta", beta, {0, 1e30},
                 "Weight of the rank term; for ESZSL, the attributes' ridge. Tuned if not given");
  options.integer("rank", rank, {0, 1e6}, "Directions that the rank term leaves free. Tuned if not given");
  options.number("corruption", corruption, {0, 0.9},
                 "Share of the features set to zero: 0, or 0.1 with the paper preset");
  options.choice("direction", direction,
                 "Compare among the features (decoder) or the attributes (encoder). Tuned if not given");
  options.choice("attribute-scale", attribute_scale, "How attributes are scaled. Tuned if not given");
  options.number("shrinkage", shrinkage, {1e-6, 1e6},
                 "The larger, the less the features are whitened. Tuned if not given");
  declare_fit(options, preset, no_tune, seed);
}

}  // namespace kindling
