#include "coldstart/design.hpp"

#include <algorithm>
#include <cmath>

#include "coldstart/baselines/baselines.hpp"
#include "kindling/error.hpp"
#include "llae/llae.hpp"

namespace kindling {
namespace {

bool has_neighbours(const Community& community, const ColdStartPlan& plan, const Knobs& knobs) {
  return plan.is_own_form() && ((community.has_links() && knobs[Knob::link_weight] > 0) ||
                                (community.has_tags() && knobs[Knob::tag_weight] > 0));
}

std::unique_ptr<Solver> method_solver(const ColdStartPlan& plan, const Sparse& attributes, const Sparse& likes,
                                      bool with_neighbours) {
  const Random random = Random(plan.fit.seed).fork(1);
  const bool centre = plan.is_own_form();
  switch (plan.method) {
    case ColdStartMethod::llae:
      return std::make_unique<Llae>(LlaeData{.s = {attributes, false},
                                             .x = {likes, centre},
                                             .xc = {corrupted(likes, plan.corruption, random), centre}},
                                    with_neighbours);
    case ColdStartMethod::cbf_knn:
      return cbf_knn(attributes, likes);
    case ColdStartMethod::cos_cos:
      return cos_cos(attributes, likes);
    case ColdStartMethod::bpr_map:
      return bpr_map(attributes, likes, random);
    case ColdStartMethod::cmf:
      return cmf(attributes, likes, random);
    case ColdStartMethod::loco:
      return loco(attributes, likes);
    case ColdStartMethod::popularity:
      break;
  }
  return nullptr;
}

}  // namespace

Design::Design(const Community& community, const ColdStartPlan& plan, const Knobs& knobs)
    : community_(&community),
      plan_(plan),
      knobs_(knobs),
      encoder_(fit_encoder(community, plan, knobs)),
      encoded_(encoder_.encode_known(community.side)) {
  if (plan.is_own_form() && community.has_wide_table() && !community.has_network() && knobs[Knob::lambda] == 0 &&
      WideTableLlae::suits(encoded_, community.likes)) {
    wide_table_ = std::make_unique<WideTableLlae>(encoded_, community.likes);
  }
}

Solver& Design::solver_for(const LlaeSettings& settings) {
  if (wide_table_ && wide_table_->serves(settings)) return *wide_table_;
  if (!solver_) solver_ = method_solver(plan_, encoded_, community_->likes, has_neighbours(*community_, plan_, knobs_));
  return *solver_;
}

bool Design::serves(const Knobs& knobs) const {
  return std::ranges::all_of(kind_weights, [&](Knob knob) { return knobs[knob] == knobs_[knob]; });
}

LinearFit Design::solve(const Knobs& knobs, Effort effort, const Progress& progress) {
  if (encoded_.nonZeros() == 0 || plan_.method == ColdStartMethod::popularity)
    return {.weights = {.intercept = like_rates(community_->likes)}};
  const double ridge = plan_.is_own_form() ? leading_share * knobs[Knob::beta] : 0;
  // No matrix here has a higher rank, so a larger number asks for nothing more.
  const auto highest = static_cast<double>(std::max(encoded_.cols(), community_->likes.cols()));
  const LlaeSettings settings{.lambda = knobs[Knob::lambda],
                              .beta = knobs[Knob::beta] - ridge,
                              .rank = static_cast<int>(std::min(knobs[Knob::rank], highest)),
                              .ridge = ridge};
  LinearFit fit = solver_for(settings).solve(settings, effort, progress);
  if (!fit.objective.empty() && !std::isfinite(fit.objective.back())) {
    throw DataError("The tag counts or the settings are too large to compute with. Scale them down.");
  }
  return fit;
}

Trained Design::train(const Knobs& knobs, Effort effort, const Progress& progress) {
  LinearFit fit = solve(knobs, effort, progress);
  Recommender recommender{
      .encoder = encoder_, .weights = std::move(fit.weights), .popularity = BaseRates(like_rates(community_->likes))};
  if (has_neighbours(*community_, plan_, knobs))
    recommender.neighbours = find_neighbours(*community_, encoder_, encoded_);
  recommender.blend = Blend::prior(!plan_.is_own_form(), recommender.signals());
  return {.recommender = std::move(recommender), .objective = std::move(fit.objective)};
}

}  // namespace kindling
