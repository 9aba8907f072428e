#include "coldstart/design.hpp"

#include <algorithm>
#include <cmath>

#include "kindling/error.hpp"

namespace kindling {
namespace {

bool has_neighbours(const Community& community, const ColdStartPlan& plan, const Knobs& knobs) {
  return plan.is_own_form() && ((community.has_links() && knobs[Knob::link_weight] > 0) ||
                                (community.has_tags() && knobs[Knob::tag_weight] > 0));
}

Random solver_random(const ColdStartPlan& plan) { return Random(plan.fit.seed).fork(1); }

}  // namespace

Design::Design(const Community& community, const ColdStartPlan& plan, const Knobs& knobs)
    : community_(&community),
      plan_(plan),
      knobs_(knobs),
      encoder_(fit_encoder(community, plan, knobs)),
      encoded_(encoder_.encode_known(community.side)) {
  if (plan.is_own_form() && community.has_wide_table() && !community.has_network() && knobs[Knob::lambda] == 0 &&
      WideTableLlae::suits(encoded_, community.likes)) {
    wide_table_.emplace(encoded_, community.likes);
  }
}

bool Design::serves(const Knobs& knobs) const {
  return std::ranges::all_of(kind_weights, [&](Knob knob) { return knobs[knob] == knobs_[knob]; });
}

LinearFit Design::solve_autoencoder(const Knobs& knobs, int rank, Effort effort, const Progress& progress) {
  const bool own = plan_.is_own_form();
  const double ridge = own ? leading_share * knobs[Knob::beta] : 0;
  const LlaeSettings settings{
      .lambda = knobs[Knob::lambda], .beta = knobs[Knob::beta] - ridge, .rank = rank, .ridge = ridge};
  const bool wide = wide_table_ && wide_table_->serves(settings);
  if (const Sparse& likes = community_->likes; !wide && !llae_) {
    llae_.emplace(LlaeData{.s = {encoded_, false},
                           .x = {likes, own},
                           .xc = {corrupted(likes, plan_.corruption, solver_random(plan_)), own}},
                  has_neighbours(*community_, plan_, knobs_));
  }
  LinearFit fit = wide ? wide_table_->solve(settings, effort, progress) : llae_->solve(settings, effort, progress);
  if (!std::isfinite(fit.objective.back()))
    throw DataError("The tag counts or the settings are too large to compute with. Scale them down.");
  return fit;
}

LinearFit Design::solve(const Knobs& knobs, Effort effort, const Progress& progress) {
  const Sparse& likes = community_->likes;
  const double lambda = knobs[Knob::lambda];
  const double beta = knobs[Knob::beta];
  // No matrix here has a higher rank, so a larger number asks for nothing more.
  const auto highest = static_cast<double>(std::max(encoded_.cols(), likes.cols()));
  const auto rank = static_cast<int>(std::min(knobs[Knob::rank], highest));
  switch (encoded_.nonZeros() == 0 ? ColdStartMethod::popularity : plan_.method) {
    case ColdStartMethod::llae:
      return solve_autoencoder(knobs, rank, effort, progress);
    case ColdStartMethod::cbf_knn:
      if (!projected_) projected_.emplace(encoded_, likes);
      return projected_->cbf_knn({.directions = rank}, progress);
    case ColdStartMethod::loco:
      if (!projected_) projected_.emplace(encoded_, likes);
      return projected_->loco({.directions = rank, .ridge = beta}, progress);
    case ColdStartMethod::cos_cos:
      return cos_cos(encoded_, likes);
    case ColdStartMethod::bpr_map:
      if (!bpr_map_) bpr_map_.emplace(encoded_, likes, solver_random(plan_));
      return bpr_map_->solve({.bpr = {.factors = rank, .penalty = lambda}, .ridge = beta}, progress);
    case ColdStartMethod::cmf:
      return cmf({encoded_, false}, {likes, false}, {.factors = rank, .attribute_weight = lambda, .penalty = beta},
                 solver_random(plan_), progress);
    case ColdStartMethod::popularity:
      break;
  }
  return {.weights = {.intercept = like_rates(likes)}};
}

Trained Design::train(const Knobs& knobs, Effort effort, const Progress& progress) {
  LinearFit fit = solve(knobs, effort, progress);
  Recommender recommender{
      .encoder = encoder_, .weights = std::move(fit.weights), .popularity = BaseRates(like_rates(community_->likes))};
  if (has_neighbours(*community_, plan_, knobs))
    recommender.neighbours = find_neighbours(*community_, encoder_, encoded_);
  recommender.blend = Blend::prior(!plan_.is_own_form(), recommender.signals());
  return {.recommender = std::move(recommender), .objective = std::move(fit.objective), .stop = fit.stop};
}

}  // namespace kindling
