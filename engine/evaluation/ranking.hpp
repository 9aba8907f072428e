#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "core/sparse.hpp"
#include "kindling/matrix.hpp"

namespace kindling {

/// The positions of the `count` highest scores, best first. Of equal scores the earlier one wins.
std::vector<int> top_items(const Eigen::Ref<const Floats>& scores, Index count);

/// How long a list the measures look at.
inline constexpr int ranking_depth = 100;
/// How long a list NDCG and the catalogue's coverage look at.
inline constexpr int short_list = 10;

inline constexpr std::array<std::string_view, 10> ranking_measure_names{
    "map",      "precision_1", "precision_5", "precision_10", "precision_20",
    "recall_1", "recall_5",    "recall_10",   "recall_20",    "ndcg_10"};

/// From 0 to 1, in the order of their names.
using RankingMeasures = std::array<float, ranking_measure_names.size()>;

/// Of one user's list against row `user` of `likes`, which is not empty. Average precision at 100
/// divides by the number of likes or by 100, whichever is less.
RankingMeasures measure_ranking(std::span<const int> ranked, const Sparse& likes, Index user);

}  // namespace kindling
