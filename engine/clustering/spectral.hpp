#pragma once

#include <vector>

#include "core/sparse.hpp"
#include "kindling/matrix.hpp"
#include "kindling/progress.hpp"

namespace kindling {

// The steps of spectral clustering, which looks for a small normalised cut (Shi and Malik) of a neighbour graph W.

/// points x points, symmetric: 1 where each of two points is among the other's nearest, 1/2 where only one is.
/// `neighbours` is below the number of points, and at most 32.
Sparse neighbour_graph(const Rows& points, int neighbours, const Progress& progress = {});

/// New coordinates in which k-means finds a small cut: D^-1/2 times the leading eigenvectors of D^-1/2 W D^-1/2.
/// A graph that falls into `clusters` or more pieces says nothing on which belong together, so there each point
/// becomes the mean of its piece.
Rows spectral_embedding(const Rows& points, const Sparse& graph, int clusters);

/// Moves single points for as long as that lowers the cut, which k-means only approximates. No cluster is emptied.
std::vector<int> with_smaller_cut(const Sparse& graph, std::vector<int> of_point, int clusters);

}  // namespace kindling
