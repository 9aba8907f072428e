#include "clustering/clusterer.hpp"

#include <algorithm>

#include "clustering/kmeans.hpp"
#include "clustering/spectral.hpp"

namespace kindling {

Clusterer::Clusterer(Rows points, Clustering method, int clusters, const Progress& progress)
    : clusters_(clusters), coordinates_(std::move(points)) {
  if (method == Clustering::kmeans || clusters == 1) return;
  // Fewer where this many would reach across clusters.
  constexpr Index most_neighbours = 15;
  const auto neighbours = static_cast<int>(std::clamp<Index>(coordinates_.rows() / clusters / 2, 1, most_neighbours));
  graph_ = neighbour_graph(coordinates_, neighbours, progress);
  coordinates_ = spectral_embedding(coordinates_, graph_, clusters);
}

std::vector<int> Clusterer::cluster(ClusteringEffort effort, std::uint64_t seed, const Progress& progress) const {
  const bool spectral = graph_.rows() > 0;
  // With fewer points, further starts cost no noticeable time.
  constexpr Index many_points = 1000;
  // Later passes move only points on the borders. A codebook is made of means, so this limit is no failure.
  constexpr int rough_passes = 8;
  const bool few = coordinates_.rows() < many_points;
  KMeansSettings settings{.clusters = clusters_, .seed = seed};
  // On a large graph, moving points afterwards gains far more than further starts would.
  if (effort == ClusteringEffort::quick || (spectral && !few)) {
    settings.restarts = few ? 3 : (effort == ClusteringEffort::quick ? 1 : 2);
    settings.most_passes = rough_passes;
  }
  std::vector<int> of_point = kmeans(coordinates_, settings, progress).of_point;
  return spectral ? with_smaller_cut(graph_, std::move(of_point), clusters_) : of_point;
}

}  // namespace kindling
