#include <doctest/doctest.h>

#include <numbers>
#include <set>

#include "clustering/clusterer.hpp"
#include "clustering/kmeans.hpp"
#include "clustering/spectral.hpp"
#include "tests/engine/transfer/planted.hpp"

namespace kindling {
namespace {

struct Shape {
  Rows points;
  std::vector<int> truth;
};

/// `place(group, t)` gives the point at t in [0, 1) along a group's curve.
template <class Place>
Shape shape_of(int groups, int each, double noise, const Place& place) {
  Shape shape{Rows(groups * each, 2), {}};
  Random random(1);
  for (int point = 0; point < groups * each; ++point) {
    const int along = point / groups;
    const auto [x, y] = place(point % groups, static_cast<double>(along) / each);
    shape.points(point, 0) = static_cast<float>(x + noise * random.normal());
    shape.points(point, 1) = static_cast<float>(y + noise * random.normal());
    shape.truth.push_back(point % groups);
  }
  return shape;
}

Shape rings() {
  return shape_of(2, 200, 0.04, [](int ring, double t) {
    return std::pair((1 + ring) * std::cos(2 * std::numbers::pi * t), (1 + ring) * std::sin(2 * std::numbers::pi * t));
  });
}

Shape moons() {
  return shape_of(2, 150, 0.09, [](int moon, double t) {
    const double x = std::cos(std::numbers::pi * t);
    const double y = std::sin(std::numbers::pi * t);
    return moon == 0 ? std::pair(x, y) : std::pair(1 - x, 0.5 - y);
  });
}

Shape blobs(int groups, int each) {
  return shape_of(groups, each, 0.1, [](int group, double /*t*/) { return std::pair(3.0 * group, 5.0 * (group % 2)); });
}

/// Of two clusters, whichever way round they are numbered.
double agreement(const std::vector<int>& found, const std::vector<int>& truth) {
  double same = 0;
  for (std::size_t point = 0; point < truth.size(); ++point) same += found[point] == truth[point] ? 1 : 0;
  const double share = same / static_cast<double>(truth.size());
  return std::max(share, 1 - share);
}

std::vector<int> clustered(const Rows& points, Clustering method, int clusters) {
  return Clusterer(points, method, clusters).cluster(ClusteringEffort::thorough, 1);
}

double normalised_cut(const Sparse& graph, const std::vector<int>& of_point, int clusters) {
  Rows members = Rows::Zero(graph.rows(), clusters);
  for (Index point = 0; point < graph.rows(); ++point) members(point, of_point[point]) = 1;
  const Rows between = members.transpose() * (graph * members);
  return clusters - between.diagonal().cwiseQuotient(between.rowwise().sum()).sum();
}

TEST_CASE("k-means reaches the best of all partitions of a few points") {
  const Shape shape = shape_of(1, 8, 1, [](int /*group*/, double /*t*/) { return std::pair(0.0, 0.0); });
  double best = 1e9;
  for (int code = 0; code < 6561; ++code) {
    std::array<std::array<double, 3>, 3> sums{};
    for (int point = 0, rest = code; point < 8; ++point, rest /= 3) {
      auto& [count, x, y] = sums.at(rest % 3);
      ++count;
      x += shape.points(point, 0);
      y += shape.points(point, 1);
    }
    double inertia = shape.points.squaredNorm();
    for (const auto& [count, x, y] : sums) inertia -= (x * x + y * y) / std::max(count, 1.0);
    best = std::min(best, inertia);
  }
  CHECK(kmeans(shape.points, {.clusters = 3, .restarts = 20}).inertia == doctest::Approx(best).epsilon(1e-5));
}

TEST_CASE("k-means says whether its points had stopped moving") {
  const Rows line = Floats::LinSpaced(500, 0, 1);
  CHECK(kmeans(line, {.clusters = 9}).stop == StopReason::converged);
  CHECK(kmeans(line, {.clusters = 9, .most_passes = 2}).stop == StopReason::step_limit);
}

TEST_CASE("both clusterings find separate blobs") {
  const Shape shape = blobs(7, 45);
  CHECK(same_groups(clustered(shape.points, Clustering::kmeans, 7), shape.truth));
  CHECK(same_groups(clustered(shape.points, Clustering::spectral, 7), shape.truth));
}

TEST_CASE("spectral clustering separates shapes that defeat k-means") {
  for (const Shape& shape : {rings(), moons()}) {
    CHECK(agreement(kmeans(shape.points, {.clusters = 2}).of_point, shape.truth) < 0.8);
    CHECK(agreement(clustered(shape.points, Clustering::spectral, 2), shape.truth) > 0.97);
  }
}

TEST_CASE("a weak link between two rings does not join them") {
  const Shape shape = rings();
  Sparse graph = neighbour_graph(shape.points, 10);
  graph.insert(0, 1) = graph.insert(1, 0) = 0.5F;
  graph.makeCompressed();
  CHECK(same_groups(kmeans(spectral_embedding(shape.points, graph, 2), {.clusters = 2}).of_point, shape.truth));
}

TEST_CASE("the neighbour graph links each point to its nearest") {
  const Rows points = moons().points.topRows(70);
  const Sparse graph = neighbour_graph(points, 4);
  const auto is_near = [&](Index from, Index to) {
    const Floats distances = (points.rowwise() - points.row(from)).rowwise().squaredNorm();
    return from != to && (distances.array() < distances[to]).count() <= 4 ? 0.5F : 0;
  };
  for (Index from = 0; from < points.rows(); ++from) {
    for (Index to = 0; to < points.rows(); ++to) CHECK(graph.coeff(from, to) == is_near(from, to) + is_near(to, from));
  }
}

TEST_CASE("after the moves no single point can lower the cut much") {
  const Rows points = shape_of(1, 90, 1, [](int /*group*/, double /*t*/) { return std::pair(0.0, 0.0); }).points;
  const Sparse graph = neighbour_graph(points, 6);
  std::vector<int> start(90);
  for (int point = 0; point < 90; ++point) start[point] = point % 4;
  const std::vector<int> moved = with_smaller_cut(graph, start, 4);
  const double cut = normalised_cut(graph, moved, 4);
  CHECK(cut < normalised_cut(graph, start, 4) / 2);
  for (int trial = 0; trial < 90 * 4; ++trial) {
    std::vector<int> other = moved;
    other[trial / 4] = trial % 4;
    CHECK(normalised_cut(graph, other, 4) > cut - 0.01);
  }
}

TEST_CASE("a graph in pieces has no piece split while others are joined") {
  for (const int each : {8, 60}) {
    const Shape shape = blobs(4, each);
    for (const int clusters : {2, 4, 6}) {
      const Rows embedding = spectral_embedding(shape.points, neighbour_graph(shape.points, 6), clusters);
      const std::vector<int> found = kmeans(embedding, {.clusters = clusters}).of_point;
      std::set<std::pair<int, int>> meetings;
      for (std::size_t point = 0; point < found.size(); ++point) meetings.emplace(found[point], shape.truth[point]);
      CHECK(std::ssize(meetings) == std::max(clusters, 4));
    }
  }
}

TEST_CASE("no cluster is empty, even when all points are one") {
  for (const int count : {5, 200}) {
    for (const Clustering method : {Clustering::kmeans, Clustering::spectral}) {
      const std::vector<int> found = clustered(Rows::Ones(count, 3), method, 5);
      CHECK(std::set(found.begin(), found.end()).size() == 5);
    }
  }
}

}  // namespace
}  // namespace kindling
