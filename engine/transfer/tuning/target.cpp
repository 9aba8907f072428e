#include "transfer/tuning/target.hpp"

namespace kindling {

const std::vector<Fold>& Target::folds() {
  if (!folds_) folds_ = validation_folds(ratings_);
  return *folds_;
}

std::shared_ptr<const TargetOnly> Target::own_model(const Progress& progress) {
  if (!own_model_)
    own_model_ = std::make_shared<const TargetOnly>(fit_target_only(ratings_, purpose_, seed_, progress));
  return own_model_;
}

const Trials& Target::own_trials(const Progress& progress) {
  if (own_trials_.empty()) {
    const std::vector<Fold>& all = folds();
    own_trials_ = over_folds(std::ssize(all), [&](Index fold) {
      const TargetOnly own =
          fit_target_only(all[fold].train, Purpose::tuning, seed_for_tuning(), progress.step(fold, std::ssize(all)));
      return try_on(all[fold].held_out, [&](int user, int item) { return own.estimate(user, item, 1); });
    });
  }
  return own_trials_;
}

}  // namespace kindling
