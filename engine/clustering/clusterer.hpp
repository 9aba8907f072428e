#pragma once

#include <cstdint>
#include <vector>

#include "core/sparse.hpp"
#include "kindling/matrix.hpp"
#include "kindling/progress.hpp"
#include "kindling/transfer.hpp"

namespace kindling {

/// A clustering that stands alone has to be thorough. One of several that are averaged may be quick.
enum class ClusteringEffort : std::uint8_t { quick, thorough };

/// Points made ready for one method and one number of clusters, so that many seeds share that work.
class Clusterer {
 public:
  /// `points` is points x dimensions, with at least as many points as clusters.
  Clusterer(Rows points, Clustering method, int clusters, const Progress& progress = {});

  /// The cluster of each point. No cluster is empty.
  std::vector<int> cluster(ClusteringEffort effort, std::uint64_t seed, const Progress& progress = {}) const;

 private:
  int clusters_;
  Rows coordinates_;
  Sparse graph_;  ///< empty for k-means
};

}  // namespace kindling
