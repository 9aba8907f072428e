#pragma once

#include <optional>
#include <vector>

#include "transfer/tuning/validation.hpp"

namespace kindling {

/// The two weights of a blend: soft transfer's share, and that of the similar items in the target-only model.
struct BlendWeights {
  double blend = 1;
  double similar_items = 0.6;
};

/// Held-out ratings with the target-only model's predictions, on which the weights of a blend are fitted.
class Blending {
 public:
  struct Settings {
    BlendWeights usual;  ///< where the ratings leave a weight in doubt, it is drawn towards these
    bool fit_blend = false;
    bool fit_similar_items = false;
  };

  /// `own` is the target-only model with similar items at weight 1.
  Blending(const Trials& own, const RatingScale& scale, const Settings& settings);

  /// The same for some of the ratings.
  Blending at(const std::vector<int>& ratings) const;

  /// The best for `transferred`, a prediction for each rating.
  BlendWeights weights_for(const Eigen::ArrayXd& transferred) const;
  Eigen::ArrayXd errors(const Eigen::ArrayXd& transferred, const BlendWeights& weights) const;
  Eigen::ArrayXd errors(const Eigen::ArrayXd& transferred) const {
    return errors(transferred, weights_for(transferred));
  }

  double similar_items() const { return similar_weight_; }
  Eigen::ArrayXd target_only_errors(double similar_items) const { return errors(factors_, {0, similar_items}); }

 private:
  Blending(Eigen::ArrayXd truths, Eigen::ArrayXd factors, Eigen::ArrayXd similar, const RatingScale& scale,
           const Settings& settings);

  Eigen::ArrayXd truths_;
  Eigen::ArrayXd factors_;  ///< the target-only model without similar items
  Eigen::ArrayXd similar_;
  RatingScale scale_;
  Settings settings_;
  double similar_weight_;
};

/// A prediction for each trial.
Eigen::ArrayXd predictions_of(const Trials& trials);

}  // namespace kindling
