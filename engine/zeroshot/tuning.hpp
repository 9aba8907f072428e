#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evaluation/interval.hpp"
#include "evaluation/tuner.hpp"
#include "kindling/progress.hpp"
#include "zeroshot/learner.hpp"

namespace kindling {

/// Tuning holds out at least two classes and learns from at least two.
inline constexpr int fewest_classes_to_tune = 4;

struct TunedSettings {
  ZeroShotSettings settings;
  std::vector<std::string> tuned{};  ///< option names
  /// On the held-out seen classes, with the settings from which the search started. Those that it ends with were
  /// chosen on these classes, and would be flattered.
  std::optional<Interval> untuned_accuracy{};
  bool at_chance = false;  ///< then the settings are the fixed defaults
};

/// The values that a search tries for each of LLAE's settings, near `settings`. They also span the sensitivity curves.
struct LlaeGrid {
  std::vector<double> lambdas;
  std::vector<double> betas;
  std::vector<double> ranks;
};

/// A training set, and parts of it that each hold out some of its classes.
class ZeroShotSearch {
 public:
  /// Serves every method and ablation whose preset and corruption are those of `options`.
  ZeroShotSearch(const Examples& training, const ZeroShotOptions& options, const Progress& progress);
  ZeroShotSearch(const ZeroShotSearch&) = delete;
  ZeroShotSearch& operator=(const ZeroShotSearch&) = delete;

  /// Fills in what `options` leaves open.
  TunedSettings tune(const ZeroShotOptions& options, const Progress& progress);

  LlaeGrid grid(const ZeroShotSettings& settings) const;
  Learner& learner() { return *learner_; }
  int classes_held_out() const {
    return folds_.empty() ? 0 : static_cast<int>(folds_.front()->held_out.attributes.rows());
  }

 private:
  struct Fold {
    Learner learner;
    Examples held_out;
  };
  struct Coordinate;
  using FoldAccuracies = std::vector<double>;

  double beta_unit(double lambda) const;
  double lambda_unit() const;
  ZeroShotSettings defaults(const ZeroShotOptions& options) const;
  std::vector<Coordinate> coordinates(const ZeroShotOptions& options) const;
  FoldAccuracies validate(const ZeroShotSettings& settings);

  std::optional<Learner> learner_;
  std::vector<std::optional<Fold>> folds_;
  Tuner<ZeroShotSettings, FoldAccuracies>
      tuner_;  ///< one for all searches, since ablations try many of the same settings
};

}  // namespace kindling
