#include "transfer/spectral.hpp"

#include <Spectra/SymEigsSolver.h>

#include <algorithm>
#include <limits>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "linalg/sparse_products.hpp"
#include "linalg/symmetric_eigen.hpp"
#include "transfer/distances.hpp"
#include "transfer/rating_matrix.hpp"

namespace kindling {
namespace {

std::vector<int> nearest_points(const Rows& points, const PointTiles& tiles, Index from, int neighbours) {
  // A heap, the furthest on top.
  std::vector<std::pair<float, int>> nearest(static_cast<std::size_t>(neighbours),
                                             {std::numeric_limits<float>::infinity(), 0});
  for (Index tile = 0; tile < tiles.count(); ++tile) {
    const PointTiles::Values distances = tiles.squared_distances(tile, &points(from, 0));
    if (distances.minCoeff() >= nearest.front().first) continue;
    for (int at = 0; at < PointTiles::size; ++at) {
      const Index point = tile * PointTiles::size + at;
      if (distances[at] >= nearest.front().first || point == from || point >= points.rows()) continue;
      std::ranges::pop_heap(nearest);
      nearest.back() = {distances[at], static_cast<int>(point)};
      std::ranges::push_heap(nearest);
    }
  }
  std::vector<int> numbers(nearest.size());
  std::ranges::transform(nearest, numbers.begin(), &std::pair<float, int>::second);

  return numbers;
}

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

/// D^-1/2 W D^-1/2 has the eigenvalue 1 once for each piece, and Lanczos' method can miss repeated eigenvalues.
/// Their vectors are known, D^1/2 on the piece, so this operator sends them to the bottom of the spectrum.
class DeflatedGraph {
 public:
  using Scalar = double;

  DeflatedGraph(const Sparse& graph, const std::vector<int>& pieces, Index piece_count)
      : graph_(graph), scales_(graph.rows()), known_(Matrix::Zero(graph.rows(), piece_count)) {
    for (Index point = 0; point < rows(); ++point) {
      known_(point, pieces[point]) = std::sqrt(graph.row(point).sum());
      scales_[point] = 1 / known_(point, pieces[point]);
    }
    known_.colwise().normalize();
  }

  Index rows() const { return graph_.rows(); }
  Index cols() const { return graph_.rows(); }
  const Vector& scales() const { return scales_; }
  const Matrix& known_vectors() const { return known_; }

  void perform_op(const double* from, double* to) const {
    const Eigen::Map<const Vector> input(from, rows());
    Eigen::Map<Vector> output(to, rows());
    const Vector scaled = scales_.cwiseProduct(input);
    parallel_blocks(rows(), 1024, [&](Index first, Index count) {
      for (Index point = first; point < first + count; ++point) {
        const RatedLine links = line_of(graph_, point);
        double sum = 0;
        for (Index at = 0; at < links.size(); ++at) sum += links.values[at] * scaled[links.others[at]];
        output[point] = scales_[point] * sum;
      }
    });
    for (const auto& known : known_.colwise()) output -= 3 * known.dot(input) * known;
  }

 private:
  const Sparse& graph_;
  Vector scales_;  ///< the diagonal of D^-1/2
  Matrix known_;   ///< points x pieces
};

/// points x count
Matrix leading_graph_vectors(DeflatedGraph graph, Index count) {
  const Index basis = 2 * count + 20;
  if (graph.rows() <= 2 * basis) {
    const Matrix identity = Matrix::Identity(graph.rows(), graph.rows());
    Matrix dense = identity;
    for (Index point = 0; point < graph.rows(); ++point) graph.perform_op(&identity(0, point), &dense(0, point));
    return symmetric_eigen(dense).vectors.leftCols(count);
  }
  Spectra::SymEigsSolver<DeflatedGraph> solver(graph, count, basis);
  solver.init();
  solver.compute(Spectra::SortRule::LargestAlge, 1000, 1e-5);
  if (solver.info() != Spectra::CompInfo::Successful) {
    throw DataError("Spectral clustering did not converge on these factors. Use --clustering kmeans.");
  }
  return solver.eigenvectors();
}

}  // namespace

Sparse neighbour_graph(const Rows& points, int neighbours, const Progress& progress) {
  const Index count = points.rows();
  const PointTiles tiles(points);
  Sparse chosen(count, count);
  chosen.resizeNonZeros(count * neighbours);
  parallel_blocks(count, 128, [&](Index first, Index size) {
    progress.report("Finding neighbours", static_cast<double>(first) / static_cast<double>(count));
    for (Index point = first; point < first + size; ++point) {
      std::ranges::copy(nearest_points(points, tiles, point, neighbours), chosen.innerIndexPtr() + point * neighbours);
      chosen.outerIndexPtr()[point + 1] = static_cast<int>((point + 1) * neighbours);
    }
  });
  chosen.coeffs().setConstant(0.5F);
  // Transposing puts each row in order.
  const Sparse choosers = transposed(chosen);
  return choosers + transposed(choosers);
}

int default_neighbours(Index points, int clusters) {
  return static_cast<int>(std::clamp<Index>(points / clusters / 2, 1, 15));
}

Rows spectral_embedding(const Rows& points, const Sparse& graph, int clusters) {
  require_memory(8.0 * static_cast<double>(points.rows()) * (6 * clusters + 40), "Spectral clustering",
                 "Use fewer clusters or --clustering kmeans");
  const std::vector<int> pieces = graph_pieces(graph);
  const int piece_count = std::ranges::max(pieces) + 1;
  if (piece_count >= clusters) return cluster_means(points, pieces, piece_count)(pieces, Eigen::placeholders::all);

  const DeflatedGraph deflated(graph, pieces, piece_count);
  Rows embedding(points.rows(), clusters);
  embedding.leftCols(piece_count) = deflated.known_vectors().cast<float>();
  embedding.rightCols(clusters - piece_count) = leading_graph_vectors(deflated, clusters - piece_count).cast<float>();
  for (Index point = 0; point < points.rows(); ++point)
    embedding.row(point) *= static_cast<float>(deflated.scales()[point]);
  return embedding;
}

Clusters spectral_clustering(const Rows& points, const KMeansSettings& settings, const Progress& progress) {
  if (settings.clusters == 1) return kmeans(points, settings, progress);
  const Sparse graph =
      neighbour_graph(points, default_neighbours(points.rows(), settings.clusters), progress.part(0, 0.4));
  return kmeans(spectral_embedding(points, graph, settings.clusters), settings, progress.part(0.8, 1));
}

}  // namespace kindling
