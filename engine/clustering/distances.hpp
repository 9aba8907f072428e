#pragma once

#include "linalg/lanes.hpp"

namespace kindling {

/// Points regrouped so that the distances from one place to a whole tile of them take a few vector instructions.
class PointTiles {
 public:
  static constexpr int size = 32;
  using Values = Lane<size>;

  /// `points` is points x dimensions. The last tile is filled up with copies of the last point.
  explicit PointTiles(const Rows& points)
      : dimensions_(points.cols()), coordinates_(rounded_up(points.rows(), size) / size * dimensions_, size) {
    for (Index point = 0; point < count() * size; ++point) {
      coordinates_.col(point % size).segment(point / size * dimensions_, dimensions_) =
          points.row(std::min(point, points.rows() - 1));
    }
  }

  Index count() const { return coordinates_.rows() / dimensions_; }

  Values squared_distances(Index tile, const float* place) const {
    Values sum = Values::Zero();
    for (Index d = 0; d < dimensions_; ++d)
      sum += (lane<size>(coordinates_, tile * dimensions_ + d) - place[d]).square();
    return sum;
  }

 private:
  Index dimensions_;
  Rows coordinates_;  ///< (tiles * dimensions) x size
};

}  // namespace kindling
