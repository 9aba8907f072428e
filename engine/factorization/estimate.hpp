#pragma once

#include <memory>

#include "factorization/rating_matrix.hpp"

namespace kindling {

/// A predicted rating as the sum of its reasons, before it is kept inside the scale.
struct Estimate {
  double mean = 0;
  double user_offset = 0;
  double item_offset = 0;
  double codebook = 0;       ///< what the pair's cell adds
  double factors = 0;        ///< what the factors of the pair's own domain add
  double similar_items = 0;  ///< what the user's ratings of items like this one add
  double variance = 0;       ///< of the true rating around the sum

  double rating() const { return mean + user_offset + item_offset + codebook + factors + similar_items; }
};

/// `share` of `first` and the rest of `second`. Where they disagree, the mixture is less certain than either.
inline Estimate mixed(double share, const Estimate& first, const Estimate& second) {
  const auto part = [&](double Estimate::* which) { return share * (first.*which) + (1 - share) * (second.*which); };
  const double gap = first.rating() - second.rating();
  return {part(&Estimate::mean),
          part(&Estimate::user_offset),
          part(&Estimate::item_offset),
          part(&Estimate::codebook),
          part(&Estimate::factors),
          part(&Estimate::similar_items),
          part(&Estimate::variance) + share * (1 - share) * gap * gap};
}

/// The share of true ratings that a prediction's interval is meant to hold.
constexpr double interval_coverage = 0.9;

/// Half the width of that interval for a normal error, in standard deviations.
constexpr double normal_interval_width = 1.645;

/// A fitted model of one domain's ratings.
class RatingPredictor {
 public:
  virtual ~RatingPredictor() = default;

  virtual Estimate estimate(int user, int item) const = 0;

  /// The user's `estimate(...).rating()` of every item, at once.
  virtual Floats ratings_of(int user) const = 0;

  /// The same items with one user, number 0, who gave `ratings`. Nothing is refitted.
  virtual std::unique_ptr<RatingPredictor> for_new_user(const RatedLine& ratings) const = 0;
};

}  // namespace kindling
