#pragma once

#include "tasks/model.hpp"
#include "tasks/transfer/domain.hpp"

namespace kindling {

/// What transfer and factor models share: they fill in one domain's ratings.
class RatingModel : public Model {
 public:
  RatingModel(Domain domain, Report description);

  Report describe() const override { return description_; }
  Report recommend(const Call& call, const RecommendOptions& options) const override;
  Report predict(const Call& call, const PredictOptions& options) const override;

  const Domain& domain() const { return domain_; }
  virtual const RatingPredictor& predictor() const = 0;

  /// The columns of an explanation that come before its reasons, and their cells. `fitted` is `predictor()` or
  /// one of its `for_new_user`.
  virtual std::vector<std::string> reason_columns() const { return {}; }
  virtual Row reason_cells(const RatingPredictor& /*fitted*/, int /*user*/, int /*item*/) const { return {}; }

  bool is_rated(int item) const { return rated_items_[static_cast<std::size_t>(item)]; }

 protected:
  void save_domain(Archive& archive) const;

 private:
  Domain domain_;
  Report description_;
  std::vector<bool> rated_items_;
};

}  // namespace kindling
