#pragma once

#include "coldstart/scoring/recommender.hpp"
#include "core/random.hpp"

namespace kindling {

/// Examples for the logistic step from held-out users: about `each` likes and as many other items a
/// user. Likely items are drawn more often and weigh less, so the examples stand for all pairs of user and item.
std::vector<LogisticExamples> draw_examples(const Recommender& recommender, const HeldOut& held_out, double each,
                                            const Random& random);

LogisticExamples joined(const std::vector<LogisticExamples>& parts, Index features);

}  // namespace kindling
