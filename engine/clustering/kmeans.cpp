#include "clustering/kmeans.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "clustering/distances.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"

// Lloyd's algorithm minimises the sum over points of |x - centre(x)|^2, by turns over the assignments and the centres.

namespace kindling {
namespace {

constexpr float far_away = std::numeric_limits<float>::max();

/// A point with probability in proportion to its weight. Unlike a running sum, rejection gives the same point
/// when the weights differ by rounding, as they do between processors.
Index draw_by_weight(const Eigen::ArrayXf& weights, Index count, float largest, Random& random) {
  while (true) {
    const Index point = random.below(count);
    if (random.uniform() * largest <= weights[point]) return point;
  }
}

/// Each seed is the best of a few drawn by their squared distance from the seeds before it.
Rows seed_centres(const Rows& points, const PointTiles& tiles, int clusters, Random random) {
  const Index count = points.rows();
  Rows centres(clusters, points.cols());
  Eigen::ArrayXf nearest = Eigen::ArrayXf::Constant(tiles.count() * PointTiles::size, far_away);
  Eigen::ArrayXf tried = nearest;
  Eigen::ArrayXf kept = nearest;
  for (int centre = 0; centre < clusters; ++centre) {
    const float largest = nearest.head(count).maxCoeff();
    const int trials = centre == 0 ? 1 : 2 + static_cast<int>(std::log(clusters));
    float least = std::numeric_limits<float>::infinity();
    for (int trial = 0; trial < trials; ++trial) {
      const Index point = draw_by_weight(nearest, count, largest, random);
      for (Index tile = 0; tile < tiles.count(); ++tile) {
        tried.segment<PointTiles::size>(tile * PointTiles::size) =
            tiles.squared_distances(tile, &points(point, 0))
                .min(nearest.segment<PointTiles::size>(tile * PointTiles::size));
      }
      const float sum = total(tried.head(count));
      if (trial > 0 && sum >= least) continue;
      least = sum;
      kept.swap(tried);
      centres.row(centre) = points.row(point);
    }
    nearest.swap(kept);
  }
  return centres;
}

struct NearestCentres {
  std::vector<int> of_point;
  std::vector<float> distances;
};

NearestCentres nearest_centres(const PointTiles& tiles, Index count, const Rows& centres) {
  const auto padded = static_cast<std::size_t>(tiles.count() * PointTiles::size);
  NearestCentres nearest{std::vector<int>(padded), std::vector<float>(padded)};
  parallel_blocks(tiles.count(), 32, [&](Index first, Index size) {
    for (Index tile = first; tile < first + size; ++tile) {
      PointTiles::Values least = PointTiles::Values::Constant(far_away);
      PointTiles::Values chosen = PointTiles::Values::Zero();
      for (Index centre = 0; centre < centres.rows(); ++centre) {
        const PointTiles::Values distances = tiles.squared_distances(tile, &centres(centre, 0));
        chosen =
            distances.cwiseTypedLess(least).select(PointTiles::Values::Constant(static_cast<float>(centre)), chosen);
        least = least.min(distances);
      }
      std::ranges::copy(least, nearest.distances.begin() + tile * PointTiles::size);
      std::ranges::copy(chosen.cast<int>().eval(), nearest.of_point.begin() + tile * PointTiles::size);
    }
  });
  nearest.of_point.resize(static_cast<std::size_t>(count));
  return nearest;
}

/// An empty cluster takes the worst-fitting point that another cluster can spare.
std::vector<int> without_empty_clusters(NearestCentres nearest, int clusters) {
  std::vector<int> sizes(static_cast<std::size_t>(clusters));
  for (const int cluster : nearest.of_point) ++sizes[cluster];
  for (int empty = 0; empty < clusters; ++empty) {
    if (sizes[empty] > 0) continue;
    Index worst = -1;
    for (Index point = 0; point < std::ssize(nearest.of_point); ++point) {
      if (sizes[nearest.of_point[point]] < 2) continue;
      if (worst < 0 || nearest.distances[point] > nearest.distances[worst]) worst = point;
    }
    --sizes[std::exchange(nearest.of_point[worst], empty)];
    ++sizes[empty];
  }
  return std::move(nearest.of_point);
}

Clusters lloyd(const Rows& points, const PointTiles& tiles, const KMeansSettings& settings, Random random) {
  Rows centres = seed_centres(points, tiles, settings.clusters, random);
  Clusters found;
  for (int pass = 0; pass < settings.most_passes; ++pass) {
    auto of_point = without_empty_clusters(nearest_centres(tiles, points.rows(), centres), settings.clusters);
    if (of_point == found.of_point) {
      found.stop = StopReason::converged;
      break;
    }
    found.of_point = std::move(of_point);
    centres = cluster_means(points, found.of_point, settings.clusters);
  }
  for (Index point = 0; point < points.rows(); ++point) {
    found.inertia += total((points.row(point) - centres.row(found.of_point[point])).cwiseAbs2());
  }
  return found;
}

}  // namespace

Rows cluster_means(const Rows& points, const std::vector<int>& of_point, Index clusters) {
  Rows sums = Rows::Zero(clusters, points.cols());
  Floats sizes = Floats::Zero(clusters);
  for (Index point = 0; point < points.rows(); ++point) {
    if (of_point[point] < 0) continue;
    sums.row(of_point[point]) += points.row(point);
    ++sizes[of_point[point]];
  }
  return sums.array().colwise() / sizes.array();
}

Clusters kmeans(const Rows& points, const KMeansSettings& settings, const Progress& progress) {
  const PointTiles tiles(points);
  const Random random(settings.seed);
  std::vector<Clusters> starts(static_cast<std::size_t>(settings.restarts));
  parallel_for(settings.restarts, [&](Index start) {
    progress.report("Clustering", static_cast<double>(start) / settings.restarts);
    starts[start] = lloyd(points, tiles, settings, random.fork(static_cast<std::uint64_t>(start)));
  });
  return std::move(*std::ranges::min_element(starts, {}, &Clusters::inertia));
}

}  // namespace kindling
