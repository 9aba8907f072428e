#include "codebook/transfer.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "kindling/message.hpp"

namespace kindling {

Estimate SoftEnsemble::estimate(int user, int item) const {
  Estimate average;
  double so_far = 0;
  for (std::size_t at = 0; at < members.size(); ++at) {
    so_far += weights[at];
    if (weights[at] > 0) average = mixed(weights[at] / so_far, members[at].estimate(user, item), average);
  }
  return average;
}

SoftEnsemble fit_soft_ensemble(const RatingMatrix& target, const std::vector<SourceClustering>& clusterings,
                               const EnsembleSettings& settings, const Progress& progress) {
  const Index count = settings.members;
  const Rows& cells = clusterings.front().codebook.means;
  require_memory(static_cast<double>(count) * Beliefs::size_for(target, std::max(cells.rows(), cells.cols())),
                 "Soft transfer", "Use fewer clusters or " + mention("method", "hard"));
  SoftEnsemble ensemble{std::vector<SoftTransfer>(count), std::vector<double>(count)};
  parallel_for(count, [&](Index at) {
    const SoftSettings own{settings.strength, at % 2 == 1,
                           Random(settings.seed).fork(static_cast<std::uint64_t>(at)).bits()};
    ensemble.members[at] =
        fit_soft_transfer(target, clusterings[at % std::ssize(clusterings)].codebook, own, progress.step(at, count));
  });

  // Each counts by the likelihood of a few dozen ratings under its error: alike for equally good fits, hardly at all
  // for one that matched the wrong clusters. The likelihood of all ratings would leave a single member.
  constexpr int weighing_ratings = 40;
  double sum = 0;
  for (Index at = 0; at < count; ++at) {
    const double precision = 1 / (ensemble.members[at].objective.back() + 1e-3);
    double& weight = ensemble.weights[at] = 1;
    for (int pair = 0; pair < weighing_ratings / 2; ++pair) weight *= precision;
    sum += weight;
  }
  for (double& weight : ensemble.weights) weight /= sum;
  return ensemble;
}

Estimate Transfer::estimate(int user, int item) const {
  if (hard) return hard->estimate(user, item);
  return own ? mixed(blend, soft.estimate(user, item), own->estimate(user, item, similar_weight))
             : soft.estimate(user, item);
}

Floats Transfer::ratings_of(int user) const {
  if (hard) {
    return Floats::NullaryExpr(std::ssize(hard->memberships.items), [&](Index item) {
      return static_cast<float>(hard->estimate(user, static_cast<int>(item)).rating());
    });
  }
  Floats ratings = Floats::Zero(soft.members.front().items.rows());
  for (std::size_t at = 0; at < soft.members.size(); ++at) {
    ratings += static_cast<float>(blend * soft.weights[at]) * soft.members[at].ratings_of(user);
  }
  if (own) ratings += static_cast<float>(1 - blend) * own->ratings_of(user, similar_weight);
  return ratings;
}

std::unique_ptr<RatingPredictor> Transfer::for_new_user(const RatedLine& ratings) const {
  auto placed = std::make_unique<Transfer>();
  if (hard) placed->hard = hard->for_new_user(ratings);
  for (const SoftTransfer& member : soft.members) placed->soft.members.push_back(member.for_new_user(ratings));
  placed->soft.weights = soft.weights;
  if (own) placed->own = std::make_shared<const TargetOnly>(own->for_new_user(ratings));
  placed->similar_weight = similar_weight;
  placed->blend = blend;
  return placed;
}

Index Transfer::leader() const { return hard ? 0 : std::ranges::max_element(soft.weights) - soft.weights.begin(); }

Rows Transfer::codebook() const {
  const Rows& cells = hard ? hard->codebook : soft.members.front().cells.means;
  return Rows::NullaryExpr(cells.rows(), cells.cols(), [&](Index k, Index l) {
    return static_cast<float>(cell(static_cast<int>(k), static_cast<int>(l)));
  });
}

int Transfer::cluster(Side side, int row) const {
  if (hard) return (side == Side::users ? hard->memberships.users : hard->memberships.items)[row];
  const SoftTransfer& shown = soft.members[leader()];
  const auto shares = (side == Side::users ? shown.users : shown.items).row(row);
  return static_cast<int>(std::ranges::max_element(shares) - shares.begin());
}

double Transfer::cell(int user_cluster, int item_cluster) const {
  if (hard) return hard->codebook(user_cluster, item_cluster);
  const SoftTransfer& shown = soft.members[leader()];
  return shown.centre + shown.spread * shown.cells.means(user_cluster, item_cluster);
}

const std::vector<double>& Transfer::objective() const {
  return hard ? hard->objective : soft.members[leader()].objective;
}

}  // namespace kindling
