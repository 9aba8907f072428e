#include "evaluation/ranking.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>

namespace kindling {
namespace {

/// A score that at least `count` of the scores reach and not many more: a low one among the maxima of many groups.
float ranking_threshold(const Eigen::Ref<const Floats>& scores, Index count) {
  const Index groups = std::max<Index>(2 * count, 64);
  if (scores.size() < 2 * groups) return -std::numeric_limits<float>::infinity();
  Floats maxima = scores.head(groups);
  for (Index first = groups; first + groups <= scores.size(); first += groups) {
    maxima = maxima.cwiseMax(scores.segment(first, groups));
  }
  std::nth_element(maxima.data(), maxima.data() + count - 1, maxima.data() + groups, std::greater());
  return maxima[count - 1];
}

/// One integer that sorts by falling score, then by rising position.
std::uint64_t ranking_key(float score, Index position) {
  const auto bits = std::bit_cast<std::uint32_t>(score + 0.0F);
  const std::uint64_t falling = (bits >> 31U) != 0 ? bits : bits ^ 0x7fffffffU;
  return (falling << 32U) | static_cast<std::uint32_t>(position);
}

}  // namespace

std::vector<int> top_items(const Eigen::Ref<const Floats>& scores, Index count) {
  count = std::min(count, scores.size());
  if (count == 0) return {};
  const float threshold = ranking_threshold(scores, count);
  std::vector<std::uint64_t> keys;
  keys.reserve(2 * count);
  for (Index item = 0; item < scores.size(); ++item) {
    if (!(scores[item] < threshold)) keys.push_back(ranking_key(scores[item], item));
  }
  if (std::ssize(keys) > 2 * count) {
    std::nth_element(keys.begin(), keys.begin() + count, keys.end());
    keys.resize(count);
  }
  // With a comparison of its own, the sort is compiled here, and not taken from a library that was built for size.
  std::ranges::sort(keys, [](std::uint64_t left, std::uint64_t right) { return left < right; });
  std::vector<int> items(count);
  for (Index place = 0; place < count; ++place) items[place] = static_cast<int>(keys[place] & 0xffffffffU);
  return items;
}

RankingMeasures measure_ranking(std::span<const int> ranked, const Sparse& likes, Index user) {
  constexpr std::array cuts{1, 5, 10, 20};
  const std::span liked(likes.innerIndexPtr() + likes.outerIndexPtr()[user],
                        likes.innerIndexPtr() + likes.outerIndexPtr()[user + 1]);
  const auto like_count = static_cast<int>(liked.size());
  const auto discount = [](int place) { return 1 / std::log2(static_cast<float>(place) + 1); };
  std::vector<bool> is_liked(likes.cols());
  for (const int item : liked) is_liked[item] = true;

  RankingMeasures measures{};
  float& average_precision = measures.front();
  float& ndcg = measures.back();
  float hits = 0;
  for (int place = 1; place <= std::min<Index>(ranking_depth, std::ssize(ranked)); ++place) {
    if (!is_liked[ranked[place - 1]]) continue;
    average_precision += ++hits / static_cast<float>(place);
    if (place <= short_list) ndcg += discount(place);
    for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
      if (place > cuts[cut]) continue;
      measures[1 + cut] = hits / static_cast<float>(cuts[cut]);
      measures[1 + cuts.size() + cut] = hits / static_cast<float>(like_count);
    }
  }
  average_precision /= static_cast<float>(std::min(like_count, ranking_depth));
  float ideal = 0;
  for (int place = 1; place <= std::min(like_count, short_list); ++place) ideal += discount(place);
  ndcg /= ideal;
  return measures;
}

}  // namespace kindling
