#pragma once

#include <string>

#include "factorization/offsets.hpp"
#include "transfer/options.hpp"
#include "transfer/tuning/validation.hpp"

namespace kindling {

/// PMF or MMMF on one domain. The offsets answer for those with no ratings, and say how uncertain a rating is.
class FactorPredictor final : public RatingPredictor {
 public:
  FactorPredictor(Factors fitted, Offsets baseline) : factors(std::move(fitted)), offsets(std::move(baseline)) {}

  Estimate estimate(int user, int item) const override;
  Floats ratings_of(int user) const override;
  std::unique_ptr<RatingPredictor> for_new_user(const RatedLine& ratings) const override;

  Factors factors;
  Offsets offsets;
};

struct FactorFit {
  FactorPredictor predictor;
  double interval_width = normal_interval_width;
  std::vector<std::string> tuned{};
  Nullable<RatingValidation> validation{};
};

/// Tunes what `options` leave open, PMF by RMSE and MMMF by MAE, then fits on all ratings.
FactorFit tune_and_fit_factors(const RatingMatrix& ratings, const FactorOptions& options,
                               const Progress& progress = {});

}  // namespace kindling
