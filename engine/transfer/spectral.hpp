#pragma once

#include "core/sparse.hpp"
#include "transfer/kmeans.hpp"

namespace kindling {

/// points x points, symmetric: 1 where each of two points is among the other's nearest, 1/2 where only one is.
Sparse neighbour_graph(const Rows& points, int neighbours, const Progress& progress = {});

/// 15, or fewer where that many would reach across clusters.
int default_neighbours(Index points, int clusters);

/// New coordinates in which k-means finds a small normalised cut (Shi and Malik): D^-1/2 times the leading
/// eigenvectors of D^-1/2 W D^-1/2. A graph that falls into `clusters` or more pieces says nothing on which belong
/// together, so there each point becomes the mean of its piece.
Rows spectral_embedding(const Rows& points, const Sparse& graph, int clusters);

/// The graph, its embedding, then k-means.
Clusters spectral_clustering(const Rows& points, const KMeansSettings& settings, const Progress& progress = {});

}  // namespace kindling
