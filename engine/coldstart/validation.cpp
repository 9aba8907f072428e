#include "coldstart/validation.hpp"

#include "core/parallel.hpp"
#include "linalg/sparse_rows.hpp"
#include "metrics/ranking.hpp"
#include "metrics/user_splits.hpp"

namespace kindling {

Folds plan_folds(const Community& community, const ColdStartPlan& plan) {
  const Index users = community.likes.rows();
  if (users < least_users_to_validate) return {};
  std::size_t choices = 0;
  for (const Attribute& attribute : community.schema) choices += attribute.choices.size();
  // With many attributes a solve is dear, and every user held out is a friend lost to the others.
  const bool wide = community.has_network() || choices > 256;
  const Index count = std::max<Index>(wide && users >= 500 ? 10 : 5, users / 3000);
  const auto folds_for = [&](Index wanted, Index most) {
    return std::clamp<Index>((wanted * count + users - 1) / users, 1, users < 500 ? count : most);
  };
  const bool own = plan.is_own_form();
  return {.users = balanced_folds(community.likes, static_cast<int>(count), Random(plan.fit.seed).fork(2)),
          .for_tuning = folds_for(2000, wide || plan.method != ColdStartMethod::llae ? 2 : 5),
          .for_calibration = wide && own ? folds_for(2900, 4) : folds_for(250, own ? 2 : 1)};
}

Interval paired_gain(const Precisions& better, const Precisions& worse) {
  std::vector<double> gains(better.size());
  for (std::size_t user = 0; user < gains.size(); ++user) gains[user] = better[user] - worse[user];
  return mean_interval(gains);
}

Precisions popularity_precisions(const HeldOut& held_out) {
  const std::vector<int> ranked = top_items(like_rates(held_out.known.likes), ranking_depth);
  Precisions precisions(held_out.likes.rows());
  for (Index user = 0; user < held_out.likes.rows(); ++user) {
    precisions[user] = measure_ranking(ranked, held_out.likes, user).front();
  }
  return precisions;
}

Precisions Probe::precisions(const Knobs& knobs, Effort effort, const Progress& progress) {
  if (!design_ || !design_->serves(knobs)) design_.emplace(held_out_.known, plan_, knobs);
  const Weights weights = design_->solve(knobs, effort, progress).weights;
  const Sparse encoded = design_->encoder().encode(held_out_.side);
  const Floats popularity = like_rates(held_out_.known.likes);
  Precisions precisions(encoded.rows());
  parallel_blocks(encoded.rows(), scoring_batch(popularity.size()), [&](Index first, Index count) {
    const Rows scores = weights.decode(picked_rows(encoded, count, [first](Index row) { return first + row; }));
    for (Index user = first; user < first + count; ++user) {
      const bool known = row_size(encoded, user) > 0;
      const Floats own = known ? Floats(scores.row(user - first).transpose() + weights.intercept) : popularity;
      precisions[user] = measure_ranking(top_items(own, ranking_depth), held_out_.likes, user).front();
    }
  });
  return precisions;
}

}  // namespace kindling
