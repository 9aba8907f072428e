#pragma once

#include <cstdint>
#include <vector>

#include "kindling/matrix.hpp"
#include "kindling/progress.hpp"
#include "linalg/stopping.hpp"

namespace kindling {

struct KMeansSettings {
  int clusters = 2;  ///< at most as many as there are points
  int restarts = 10;
  int most_passes = 100;
  std::uint64_t seed = 1;
};

struct Clusters {
  std::vector<int> of_point;                 ///< no cluster is empty
  double inertia = 0;                        ///< the sum of squared distances to the clusters' means
  StopReason stop = StopReason::step_limit;  ///< converged once a pass moves no point
};

/// The best of several starts from greedy k-means++ seeds. `points` is points x dimensions.
Clusters kmeans(const Rows& points, const KMeansSettings& settings, const Progress& progress = {});

/// clusters x dimensions. A point whose cluster is negative is left out.
Rows cluster_means(const Rows& points, const std::vector<int>& of_point, Index clusters);

}  // namespace kindling
