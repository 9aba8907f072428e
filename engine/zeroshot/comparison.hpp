#pragma once

#include <string>
#include <vector>

#include "kindling/progress.hpp"
#include "zeroshot/examples.hpp"
#include "zeroshot/settings.hpp"

namespace kindling {

struct ZeroShotContender {
  std::string name;
  ZeroShotSettings settings;
  std::vector<double> accuracies;  ///< one an unseen class
};

/// LLAE with one setting moved and the others as tuned.
struct SensitivityPoint {
  std::string setting;
  double value = 0;
  std::vector<double> accuracies;
};

struct ZeroShotComparison {
  std::vector<ZeroShotContender> contenders;  ///< LLAE, each direction, the ablations, then the baselines
  std::vector<SensitivityPoint> sensitivity;
  std::vector<double> objective;  ///< LLAE's, after each pass
};

/// Tunes each contender on `seen` alone, and tests it on `unseen`. `options` are LLAE's.
ZeroShotComparison compare_zeroshot(const Examples& seen, const Examples& unseen, const ZeroShotOptions& options,
                                    bool with_curves, const Progress& progress);

}  // namespace kindling
