#include "coldstart/tuning/validation.hpp"

#include <algorithm>
#include <limits>

#include "core/parallel.hpp"
#include "evaluation/ranking.hpp"
#include "evaluation/user_splits.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// With more choices than this, LLAE leaves its quickest routes.
constexpr std::size_t most_cheap_choices = 256;
/// With fewer users, every fold is quick, and every one is needed.
constexpr Index many_users = 500;
/// A larger fold would take longer to score and tell no more.
constexpr Index most_users_a_fold = 3000;
/// How many held-out users are enough: to tell settings apart, to fit the logistic step to the linear map alone, and
/// to fit it to the neighbours' signals too.
constexpr Index users_to_tune = 2000;
constexpr Index users_to_calibrate = 250;
constexpr Index users_to_calibrate_signals = 2900;

/// With many attributes a solve is dear, and every user held out is a friend lost to the others.
bool has_many_traits(const Community& community) {
  std::size_t choices = 0;
  for (const Attribute& attribute : community.schema) choices += attribute.choices.size();
  return community.has_network() || choices > most_cheap_choices;
}

Index user_fold_count(const Community& community) {
  const Index users = community.likes.rows();
  return std::max<Index>(has_many_traits(community) && users >= many_users ? 10 : 5, users / most_users_a_fold);
}

}  // namespace

std::vector<std::vector<int>> scoring_folds(const Community& community, const ColdStartPlan& plan) {
  return balanced_folds(community.likes, static_cast<int>(user_fold_count(community)), Random(plan.fit.seed).fork(5));
}

bool is_dear(const Community& community, const ColdStartPlan& plan) {
  // From here on, each fold's Gram matrix takes a good part of a second.
  constexpr Index dear_width = 1000;
  return has_many_traits(community) || community.filled_width() > dear_width || plan.method != ColdStartMethod::llae;
}

Folds plan_folds(const Community& community, const ColdStartPlan& plan) {
  const Index users = community.likes.rows();
  const bool wide = has_many_traits(community);
  const Index count = user_fold_count(community);
  const auto folds_for = [&](Index wanted, Index most) {
    return std::clamp<Index>((wanted * count + users - 1) / users, 1, users < many_users ? count : most);
  };
  const bool own = plan.is_own_form();
  return {.users = balanced_folds(community.likes, static_cast<int>(count), Random(plan.fit.seed).fork(2)),
          .for_tuning = folds_for(users_to_tune, is_dear(community, plan) ? 2 : 5),
          .for_calibration =
              wide && own ? folds_for(users_to_calibrate_signals, 4) : folds_for(users_to_calibrate, own ? 2 : 1)};
}

Interval paired_gain(const Precisions& better, const Precisions& worse) {
  std::vector<double> gains(better.size());
  for (std::size_t user = 0; user < gains.size(); ++user) gains[user] = better[user] - worse[user];
  return mean_interval(gains);
}

Interval cross_validated_gain(const Precisions& better, const Precisions& worse, double other_folds) {
  return widened(paired_gain(better, worse), 1 + other_folds);
}

HeldOutRanker::HeldOutRanker(const HeldOut& held_out) : likers_(column_sizes(held_out.known.likes)) {}

std::vector<int> HeldOutRanker::operator()(const Floats& scores) const {
  return top_items(Floats((likers_.array() > 0).select(scores, std::numeric_limits<float>::lowest())), ranking_depth);
}

Precisions popularity_precisions(const HeldOut& held_out) {
  const std::vector<int> ranked = top_items(like_rates(held_out.known.likes), ranking_depth);
  Precisions precisions(held_out.likes.rows());
  for (Index user = 0; user < held_out.likes.rows(); ++user) {
    precisions[user] = measure_ranking(ranked, held_out.likes, user).front();
  }
  return precisions;
}

Precisions FoldScorer::precisions(const Parameters& parameters, Effort effort, const Progress& progress) {
  if (!design_ || !design_->serves(parameters)) design_.emplace(held_out_.known, plan_, parameters);
  const Weights weights = design_->solve(parameters, effort, progress).weights;
  const Sparse encoded = design_->encoder().encode(held_out_.side);
  const Floats popularity = like_rates(held_out_.known.likes);
  const HeldOutRanker rank(held_out_);
  Precisions precisions(encoded.rows());
  parallel_blocks(encoded.rows(), scoring_batch(popularity.size()), [&](Index first, Index count) {
    const Rows scores = weights.decode(picked_rows(encoded, count, [first](Index row) { return first + row; }));
    for (Index user = first; user < first + count; ++user) {
      const bool known = row_size(encoded, user) > 0;
      const Floats own = known ? Floats(scores.row(user - first).transpose() + weights.intercept) : popularity;
      precisions[user] = measure_ranking(rank(own), held_out_.likes, user).front();
    }
  });
  return precisions;
}

}  // namespace kindling
