#include "coldstart/design.hpp"

#include <algorithm>
#include <cmath>

#include "kindling/error.hpp"

namespace kindling {
namespace {

bool has_neighbours(const Community& community, const ColdStartPlan& plan, const Parameters& parameters) {
  return plan.is_own_form() && ((community.has_links() && parameters[Parameter::link_weight] > 0) ||
                                (community.has_tags() && parameters[Parameter::tag_weight] > 0));
}

Random solver_random(const ColdStartPlan& plan) { return Random(plan.fit.seed).fork(1); }

}  // namespace

Design::Design(const Community& community, const ColdStartPlan& plan, const Parameters& parameters)
    : community_(&community),
      plan_(plan),
      parameters_(parameters),
      encoder_(fit_encoder(community, plan, parameters)),
      encoded_(encoder_.encode_known(community.side)) {
  if (plan.is_own_form() && community.has_wide_table() && !community.has_network() &&
      parameters[Parameter::lambda] == 0 && WideTableLlae::suits(encoded_, community.likes)) {
    wide_table_.emplace(encoded_, community.likes);
  }
}

bool Design::serves(const Parameters& parameters) const {
  return std::ranges::all_of(kind_weights,
                             [&](Parameter parameter) { return parameters[parameter] == parameters_[parameter]; });
}

LinearFit Design::solve_autoencoder(const Parameters& parameters, int rank, Effort effort, const Progress& progress) {
  const bool own = plan_.is_own_form();
  const double ridge = own ? leading_share * parameters[Parameter::beta] : 0;
  const LlaeSettings settings{.lambda = parameters[Parameter::lambda],
                              .beta = parameters[Parameter::beta] - ridge,
                              .rank = rank,
                              .ridge = ridge};
  const bool wide = wide_table_ && wide_table_->serves(settings);
  if (const Sparse& likes = community_->likes; !wide && !llae_) {
    llae_.emplace(LlaeData{.s = {encoded_, false},
                           .x = {likes, own},
                           .xc = {corrupted(likes, plan_.corruption, solver_random(plan_)), own}},
                  has_neighbours(*community_, plan_, parameters_));
  }
  LinearFit fit = wide ? wide_table_->solve(settings, effort, progress) : llae_->solve(settings, effort, progress);
  if (!std::isfinite(fit.objective.back()))
    throw DataError("The tag counts or the settings are too large to compute with. Scale them down.");
  return fit;
}

LinearFit Design::solve(const Parameters& parameters, Effort effort, const Progress& progress) {
  const Sparse& likes = community_->likes;
  const double lambda = parameters[Parameter::lambda];
  const double beta = parameters[Parameter::beta];
  // No matrix here has a higher rank, so a larger number asks for nothing more.
  const auto highest = static_cast<double>(std::max(encoded_.cols(), likes.cols()));
  const auto rank = static_cast<int>(std::min(parameters[Parameter::rank], highest));
  switch (encoded_.nonZeros() == 0 ? ColdStartMethod::popularity : plan_.method) {
    case ColdStartMethod::llae:
      return solve_autoencoder(parameters, rank, effort, progress);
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

Trained Design::train(const Parameters& parameters, Effort effort, const Progress& progress) {
  LinearFit fit = solve(parameters, effort, progress);
  Recommender recommender{
      .encoder = encoder_, .weights = std::move(fit.weights), .popularity = BaseRates(like_rates(community_->likes))};
  if (has_neighbours(*community_, plan_, parameters))
    recommender.neighbours = find_neighbours(*community_, encoder_, encoded_);
  recommender.blend = Blend::prior(!plan_.is_own_form(), recommender.signals());
  return {.recommender = std::move(recommender), .objective = std::move(fit.objective), .stop = fit.stop};
}

}  // namespace kindling
