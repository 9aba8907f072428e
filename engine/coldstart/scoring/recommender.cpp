#include "coldstart/scoring/recommender.hpp"

#include "core/parallel.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

float confidence_in(const Recommender& recommender, const SideInfo& side, Index user) {
  if (!recommender.neighbours) return 0;
  const bool by_links = recommender.neighbours->followers.rows() > 0;
  const auto count = static_cast<float>(row_size(by_links ? side.links : side.tags, user));
  return count / (count + 5);
}

}  // namespace

void Recommender::weigh(const SideInfo& newcomers,
                        const std::function<void(Index, const std::optional<Evidence>&)>& visit) const {
  parallel_blocks(newcomers.users(), scoring_batch(items()), [&](Index first, Index count) {
    const SideInfo side = newcomers.slice(first, count);
    const Sparse encoded = encoder.encode(side);
    Rows linear = weights.decode(encoded);
    if (blend.plain) linear.rowwise() += weights.intercept.transpose();
    std::vector<Rows> nearby;
    if (neighbours) nearby = neighbours->lifts(side.links, encoded, popularity.rates);

    for (Index user = 0; user < count; ++user) {
      std::optional<Evidence> evidence;
      if (row_size(encoded, user) > 0 && !weights.terms.empty()) {
        evidence = Evidence{.confidence = confidence_in(*this, side, user)};
        evidence->lifts.emplace_back(linear.row(user).transpose());
        for (const Rows& lifts : nearby) evidence->lifts.emplace_back(lifts.row(user).transpose());
      }
      visit(first + user, evidence);
    }
  });
}

}  // namespace kindling
