#pragma once

#include "kindling/matrix.hpp"
#include "linalg/reproducible.hpp"

namespace kindling {

// The solvers spend their time on short rows: a user's factors, an item's memberships. With a width that is known
// at compile time such a row stays in vector registers, so the usual sizes are padded with zeros to one.

/// The most factors, offset included, and the most clusters.
constexpr int widest_lane = 128;

template <int Width>
using Lane = Eigen::Array<float, Width, 1, Eigen::ColMajor, Width == Eigen::Dynamic ? widest_lane : Width, 1>;

template <int Width>
Eigen::Map<Lane<Width>> lane(Rows& rows, Index row) {
  return {rows.data() + row * (Width == Eigen::Dynamic ? rows.cols() : Width), rows.cols()};
}

template <int Width>
Eigen::Map<const Lane<Width>> lane(const Rows& rows, Index row) {
  return {rows.data() + row * (Width == Eigen::Dynamic ? rows.cols() : Width), rows.cols()};
}

constexpr Index rounded_up(Index size, Index multiple) { return (size + multiple - 1) / multiple * multiple; }

}  // namespace kindling
