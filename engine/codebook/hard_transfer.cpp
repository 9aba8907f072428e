#include "codebook/hard_transfer.hpp"

#include <algorithm>

#include "codebook/beliefs.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "factorization/sampling_plan.hpp"
#include "linalg/lanes.hpp"

namespace kindling {
namespace {

/// A pass that gains less than this share of the squared error moves only a few rows, and is the last.
constexpr double least_assignment_gain = 1e-4;
constexpr int most_assignment_passes = 50;
/// Small targets have the most local minima and the cheapest starts, so all starts together see about this many
/// ratings.
constexpr Index ratings_over_starts = 200'000;
constexpr Index fewest_starts = 4;
constexpr Index most_starts = 30;
/// Beliefs cost the square of the number of clusters, so with more than this every start is random.
constexpr Index most_clusters_for_beliefs = 16;
/// Starts that differ by less than this share tie but for rounding, and go to the earliest, on every processor.
constexpr double tie_share = 1e-5;

struct BestCluster {
  int cluster = -1;
  float squared_error = 0;
};

/// `cells` is the other side's clusters x this side's. Ratings whose other end has no cluster say nothing.
BestCluster best_cluster(const RatedLine& line, const Rows& cells, const std::vector<int>& other_clusters) {
  Lane<Eigen::Dynamic> errors = Lane<Eigen::Dynamic>::Zero(cells.cols());
  bool informed = false;
  for (Index at = 0; at < line.size(); ++at) {
    const int other = other_clusters[line.others[at]];
    if (other < 0) continue;
    errors += (lane<Eigen::Dynamic>(cells, other) - line.values[at]).square();
    informed = true;
  }
  if (!informed) return {};
  const auto least = std::ranges::min_element(errors);
  return {static_cast<int>(least - errors.begin()), *least};
}

struct SideAssignment {
  std::vector<int> clusters;
  double squared_error = 0;
};

SideAssignment best_clusters(const Sparse& lines, const Rows& cells, const std::vector<int>& other_clusters) {
  SideAssignment side{std::vector<int>(static_cast<std::size_t>(lines.rows()))};
  for (Index row = 0; row < lines.rows(); ++row) {
    const BestCluster best = best_cluster(line_of(lines, row), cells, other_clusters);
    side.clusters[row] = best.cluster;
    side.squared_error += best.squared_error;
  }
  return side;
}

std::vector<int> random_clusters(Index items, Index clusters, Random random) {
  std::vector<int> of_item(static_cast<std::size_t>(items));
  for (int& cluster : of_item) cluster = random.below(clusters);
  return of_item;
}

/// Each item's most probable cluster under the fixed `cells`. On short rows random starts end far from the minimum
/// even when the codebook is the true one, and this start does not.
std::vector<int> probable_clusters(const RatingMatrix& target, const Codebook& codebook, const Rows& cells,
                                   Random random) {
  require_memory(Beliefs::size_for(target, std::max(cells.rows(), cells.cols())), "Assigning clusters",
                 "Use fewer clusters");
  const CellModel model{(cells.array() - target.mean) / target.spread, codebook.variances.array() + 0.1F};
  const Eigen::ArrayXf ratings = (target.by_user.coeffs() - target.mean) / target.spread;
  Beliefs beliefs(target, codebook.user_shares, cells.cols(), random);
  for (int pass = 0; pass < 10; ++pass) beliefs.update(ratings, model, codebook.user_shares, codebook.item_shares);
  const Rows memberships = beliefs.memberships(Side::items);
  std::vector<int> of_item(static_cast<std::size_t>(target.items()));
  for (Index item = 0; item < target.items(); ++item) memberships.row(item).maxCoeff(&of_item[item]);
  return of_item;
}

HardTransfer alternate_assignments(const RatingMatrix& target, const Rows& codebook, std::vector<int> item_clusters) {
  const Rows by_item_cluster = codebook.transpose();
  HardTransfer fit{.codebook = codebook, .memberships = {{}, std::move(item_clusters)}, .offsets = {}};
  fit.stop = StopReason::step_limit;
  for (int pass = 0; pass < most_assignment_passes && fit.stop != StopReason::converged; ++pass) {
    fit.memberships.users = best_clusters(target.by_user, by_item_cluster, fit.memberships.items).clusters;
    SideAssignment items = best_clusters(target.by_item, codebook, fit.memberships.users);
    fit.memberships.items = std::move(items.clusters);
    if (pass > 0) {
      const double before = fit.objective.back();
      const bool settled = items.squared_error >= before * (1 - least_assignment_gain);
      fit.stop =
          settled ? StopReason::converged : at_step_limit(1 - (items.squared_error / before), negligible_rating_gain);
    }
    fit.objective.push_back(items.squared_error);
  }
  return fit;
}

}  // namespace

Estimate HardTransfer::estimate(int user, int item) const {
  const Estimate baseline = offsets.estimate(user, item);
  if (memberships.users[user] < 0 || memberships.items[item] < 0) return baseline;
  const double cell = codebook(memberships.users[user], memberships.items[item]);
  // The fit's own residual is far too small a guess at its error, so the offsets judge it.
  const double gap = cell - baseline.rating();
  return {.codebook = cell, .variance = baseline.variance + gap * gap};
}

HardTransfer HardTransfer::for_new_user(const RatedLine& ratings) const {
  const int cluster = best_cluster(ratings, codebook.transpose(), memberships.items).cluster;
  return {codebook, {{cluster}, memberships.items}, offsets.for_new_user(ratings)};
}

HardTransfer fit_hard_transfer(const RatingMatrix& target, const Codebook& codebook, std::uint64_t seed,
                               const Progress& progress) {
  const Rows cells = codebook.on_scale(target.scale);
  const Index restarts = std::clamp<Index>(ratings_over_starts / target.size(), fewest_starts, most_starts);
  std::vector<HardTransfer> starts(static_cast<std::size_t>(restarts));
  parallel_for(restarts, [&](Index start) {
    progress.report("Assigning clusters", static_cast<double>(start) / static_cast<double>(restarts));
    const Random random = Random(seed).fork(static_cast<std::uint64_t>(start));
    const bool informed = start == 0 && std::max(cells.rows(), cells.cols()) <= most_clusters_for_beliefs;
    starts[start] = alternate_assignments(target, cells,
                                          informed ? probable_clusters(target, codebook, cells, random)
                                                   : random_clusters(target.items(), cells.cols(), random));
  });
  HardTransfer* best = &starts.front();
  for (HardTransfer& start : starts) {
    if (start.objective.back() < best->objective.back() * (1 - tie_share)) best = &start;
  }
  best->offsets = fit_offsets(target);
  return std::move(*best);
}

}  // namespace kindling
