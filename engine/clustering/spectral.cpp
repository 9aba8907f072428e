#include "clustering/spectral.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "clustering/distances.hpp"
#include "clustering/kmeans.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "factorization/rating_matrix.hpp"
#include "kindling/message.hpp"
#include "linalg/leading_eigen.hpp"
#include "linalg/sparse_products.hpp"

namespace kindling {
namespace {

/// Finds the nearest points without a heap. The least distance at each place of a tile belongs to a different point,
/// so the k-th smallest of those bounds the k nearest, and leaves few others to sort out.
class NeighbourSearch {
 public:
  NeighbourSearch(const Rows& points, const PointTiles& tiles)
      : points_(points), tiles_(tiles), distances_(tiles.count(), PointTiles::size), found_(distances_.size() + 1) {}

  void find(Index from, int count, int* nearest) {
    const float bound = measure(from, count);
    auto end = found_.begin();
    for (Index tile = 0; tile < tiles_.count(); ++tile) {
      const auto distances = lane<PointTiles::size>(distances_, tile);
      if (distances.minCoeff() > bound) continue;
      for (int at = 0; at < PointTiles::size; ++at) {
        *end = {distances[at], static_cast<int>(tile * PointTiles::size + at)};
        end += distances[at] <= bound ? 1 : 0;
      }
    }
    std::nth_element(found_.begin(), found_.begin() + count, end);
    for (int at = 0; at < count; ++at) nearest[at] = found_[at].second;
  }

 private:
  float measure(Index from, int count) {
    constexpr float never = std::numeric_limits<float>::infinity();
    for (Index tile = 0; tile < tiles_.count(); ++tile) {
      lane<PointTiles::size>(distances_, tile) = tiles_.squared_distances(tile, &points_(from, 0));
    }
    distances_(from) = never;
    std::fill(distances_.data() + points_.rows(), distances_.data() + distances_.size(), never);
    PointTiles::Values least = PointTiles::Values::Constant(never);
    for (Index tile = 0; tile < tiles_.count(); ++tile) least = least.min(lane<PointTiles::size>(distances_, tile));
    float bound = never;
    for (const float value : least) {
      const auto within = std::count_if(least.data(), least.data() + least.size(), [=](float x) { return x <= value; });
      bound = std::min(bound, within >= count ? value : never);
    }
    return bound;
  }

  const Rows& points_;
  const PointTiles& tiles_;
  Rows distances_;  ///< tiles x size
  std::vector<std::pair<float, int>> found_;
};

/// The connected piece of each point, numbered from 0.
std::vector<int> graph_pieces(const Sparse& graph) {
  std::vector<int> pieces(static_cast<std::size_t>(graph.rows()), -1);
  int count = 0;
  for (int start = 0; start < graph.rows(); ++start) {
    if (pieces[start] >= 0) continue;
    pieces[start] = count;
    for (std::vector<int> open{start}; !open.empty();) {
      const RatedLine links = line_of(graph, open.back());
      open.pop_back();
      for (const int point : links.others) {
        if (std::exchange(pieces[point], count) < 0) open.push_back(point);
      }
    }
    ++count;
  }
  return pieces;
}

Floats degrees_of(const Sparse& graph) { return product(graph, Rows::Ones(graph.rows(), 1)); }

/// The normalised cut is the number of clusters less the sum of their shares.
struct CutCluster {
  float inside = 0;  ///< the weight of its links to itself, from both ends
  float volume = 0;  ///< the weight of all its links

  float share() const { return inside / volume; }
  CutCluster with(float degree, float links_to_it) const { return {inside + 2 * links_to_it, volume + degree}; }
};

}  // namespace

Sparse neighbour_graph(const Rows& points, int neighbours, const Progress& progress) {
  const Index count = points.rows();
  const PointTiles tiles(points);
  Sparse chosen(count, count);
  chosen.resizeNonZeros(count * neighbours);
  parallel_blocks(count, 128, [&](Index first, Index size) {
    progress.report("Finding neighbours", static_cast<double>(first) / static_cast<double>(count));
    NeighbourSearch search(points, tiles);
    for (Index point = first; point < first + size; ++point) {
      search.find(point, neighbours, chosen.innerIndexPtr() + point * neighbours);
      chosen.outerIndexPtr()[point + 1] = static_cast<int>((point + 1) * neighbours);
    }
  });
  chosen.coeffs().setConstant(0.5F);
  // Transposing puts each row in order.
  const Sparse choosers = transposed(chosen);
  return choosers + transposed(choosers);
}

Rows spectral_embedding(const Rows& points, const Sparse& graph, int clusters) {
  require_memory(32.0 * static_cast<double>(points.rows()) * (clusters + 24), "Spectral clustering",
                 "Use fewer clusters or " + mention("clustering", "kmeans"));
  const std::vector<int> pieces = graph_pieces(graph);
  const int piece_count = std::ranges::max(pieces) + 1;
  if (piece_count >= clusters) return cluster_means(points, pieces, piece_count)(pieces, Eigen::placeholders::all);

  const Floats scales = degrees_of(graph).cwiseSqrt().cwiseInverse();
  Sparse normalised = graph;
  float* weight = normalised.valuePtr();
  for (Index point = 0; point < graph.rows(); ++point) {
    for (const int other : line_of(graph, point).others) *weight++ *= scales[point] * scales[other];
  }
  return scales.asDiagonal() * vectors_nearest_one(normalised, clusters);
}

std::vector<int> with_smaller_cut(const Sparse& graph, std::vector<int> of_point, int clusters) {
  const Floats degrees = degrees_of(graph);
  std::vector<CutCluster> cut(static_cast<std::size_t>(clusters));
  for (Index point = 0; point < graph.rows(); ++point) {
    cut[of_point[point]].volume += degrees[point];
    for (Sparse::InnerIterator link(graph, point); link; ++link) {
      cut[of_point[point]].inside += of_point[link.index()] == of_point[point] ? link.value() : 0;
    }
  }

  std::vector<float> links_to(cut.size());
  const auto move = [&](Index point) {
    const RatedLine links = line_of(graph, point);
    for (Index at = 0; at < links.size(); ++at) links_to[of_point[links.others[at]]] += links.values[at];
    const int own = of_point[point];
    const CutCluster left = cut[own].with(-degrees[point], -std::exchange(links_to[own], 0.0F));
    const float loss = left.volume > 0 ? cut[own].share() - left.share() : 1;
    float best_gain = 0;
    CutCluster best;
    for (const int neighbour : links.others) {
      const int other = of_point[neighbour];
      if (links_to[other] == 0) continue;
      const CutCluster joined = cut[other].with(degrees[point], std::exchange(links_to[other], 0.0F));
      const float gain = joined.share() - cut[other].share() - loss;
      if (gain <= best_gain) continue;
      best_gain = gain;
      best = joined;
      of_point[point] = other;
    }
    if (best_gain == 0) return 0.0F;
    cut[own] = left;
    cut[of_point[point]] = best;
    return best_gain;
  };
  // A sweep that raises the clusters' mean share by less is the last.
  constexpr float least_gain = 2e-3F;
  for (float gain = 1; gain > least_gain * static_cast<float>(clusters);) {
    gain = 0;
    for (Index point = 0; point < graph.rows(); ++point) gain += move(point);
  }
  return of_point;
}

}  // namespace kindling
