#include <doctest/doctest.h>

#include <numbers>

#include "core/random.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/leading_eigen.hpp"
#include "linalg/shifted_systems.hpp"
#include "linalg/sparse_rows.hpp"
#include "linalg/symmetric_eigen.hpp"

namespace kindling::testing {
namespace {

Sparse scattered_normals(Index rows, Index columns, double share) {
  Random random(rows + (1000 * columns));
  return sparse_rows(rows, columns, [&](Index /*row*/, const auto& add) {
    for (Index column = 0; column < columns; ++column) {
      if (random.uniform() < share) add(column, static_cast<float>(random.normal()));
    }
  });
}

Rows by_definition(const Rows& left, const Rows& right) { return left.lazyProduct(right); }

bool nearly_equal(const Rows& found, const Rows& expected) {
  return (found - expected).norm() <= 1e-4F * expected.norm();
}

}  // namespace

TEST_CASE("a matrix's products with itself are whole, and many rows times a sparse matrix are each row's") {
  const Sparse sparse = scattered_normals(300, 700, 0.5);
  const Rows rows = sparse;
  const Matrix precise = rows.cast<double>();
  const Matrix copy = 2 * precise;
  CHECK((2 * row_products(precise, precise)).isApprox(row_products(precise, copy)));
  CHECK((2 * column_products(rows, rows)).isApprox(column_products(precise, copy), 1e-5));
  const Rows left = scattered_normals(21, 300, 0.8);
  CHECK(product(left, sparse).isApprox(product(left, rows), 1e-5F));
}

TEST_CASE("the vectors nearest one include both of each repeated pair") {
  // Averaging a ring's two neighbours has the eigenvalues cos(2 pi j / size), with j and -j alike.
  constexpr int size = 400;
  Rows ring = Rows::Zero(size, size);
  for (int at = 0; at < size; ++at) ring(at, (at + 1) % size) = ring((at + 1) % size, at) = 0.5F;
  const Matrix vectors = vectors_nearest_one(ring.sparseView(), 7).cast<double>();
  CHECK((vectors.transpose() * vectors - Matrix::Identity(7, 7)).norm() < 1e-4);
  for (int j = -3; j <= 3; ++j) {
    const Vector wave = (Vector::LinSpaced(size, 0, size - 1).array() * 2 * std::numbers::pi * j / size + 1).sin();
    CHECK((vectors.transpose() * wave.normalized()).norm() > 0.999);
  }
}

TEST_CASE("sparse and dense products match their definition at every width") {
  const Sparse left = scattered_normals(23, 17, 0.3);
  for (const Index width : {1, 3, 4, 7, 16, 21, 40, 70}) {
    CAPTURE(width);
    const Sparse right = scattered_normals(17, width, 0.6);
    const Rows expected = by_definition(left, right);
    CHECK(nearly_equal(product(left, Rows(right)), expected));
    CHECK(nearly_equal(product(Rows(left), right), expected));
    CHECK(nearly_equal(dense_product(left, right), expected));
    CHECK(nearly_equal(product(Rows(left), Rows(right)), expected));
    CHECK(nearly_equal(row_products(Rows(left), Rows(transposed(right))), expected));
    CHECK(nearly_equal(column_products(Rows(transposed(left)), Rows(right)).cast<float>(), expected));
  }
}

TEST_CASE("a centred matrix acts as the dense one with its means taken off") {
  const Sparse matrix = scattered_normals(19, 11, 0.4);
  Rows dense = matrix;
  dense.rowwise() -= Eigen::RowVectorXf(dense.colwise().mean());
  const Rows across = dense.transpose();
  const Centred centred(matrix, true);
  CHECK(nearly_equal(centred.times(across), by_definition(dense, across)));
  CHECK(nearly_equal(centred.transposed_times(Rows(matrix)), by_definition(across, matrix)));
  CHECK(nearly_equal(column_products(centred, centred).cast<float>(), by_definition(across, dense)));
  CHECK(nearly_equal(row_products(centred, centred).cast<float>(), by_definition(dense, across)));
  CHECK(centred.squares().sum() == doctest::Approx(dense.squaredNorm()));
}

TEST_CASE("shifted systems are solved, each with its own shift") {
  const Centred matrix(scattered_normals(40, 30, 0.2), false);
  const ShiftedSystems systems{matrix, 2, Vector::LinSpaced(19, 0.5, 9), scattered_normals(30, 19, 1)};
  const Rows w = solve_shifted(systems, {}, 1e-6).columns;
  const Rows shifted = w * Floats(systems.shifts.cast<float>()).asDiagonal();
  CHECK(nearly_equal(2 * matrix.transposed_times(matrix.times(w)) + shifted, systems.right));
}

TEST_CASE("conjugate gradients say whether they reached their tolerance") {
  const Centred matrix(scattered_normals(40, 30, 0.2), false);
  ShiftedSystems systems{matrix, 2, Vector::LinSpaced(19, 0.5, 9), scattered_normals(30, 19, 1)};
  CHECK(solve_shifted(systems, {}, 1e-4).stop == StopReason::converged);
  systems.most_steps = 2;
  CHECK(solve_shifted(systems, {}, 1e-4).stop == StopReason::step_limit);
}

TEST_CASE("subspace iteration tells a limit that matters from one that does not") {
  const Floats values = Floats::LinSpaced(200, 1, 0).array().square();
  const auto apply = [&](const Rows& block) -> Rows { return values.asDiagonal() * block; };
  CHECK(leading_eigen(apply, 200, 4, {.most_passes = 500}).stop == StopReason::converged);
  CHECK(leading_eigen(apply, 200, 4, {.most_passes = 25, .tolerance = 0}).stop == StopReason::budget_spent);
  CHECK(leading_eigen(apply, 200, 4, {.most_passes = 2}).stop == StopReason::step_limit);
}

TEST_CASE("the shifted inverse is an inverse, across several blocks") {
  const Rows tall = scattered_normals(210, 20, 1);
  const Rows gram = row_products(tall, tall);
  const Rows inverse = shifted_inverse(gram, 5);
  CHECK(nearly_equal(product(gram, inverse) + 5 * inverse, Rows::Identity(210, 210)));
}

TEST_CASE("the leading eigenpairs are the dense solver's, and no more than the rank") {
  const Rows tall = scattered_normals(80, 25, 1);
  const Rows gram = row_products(tall, tall);
  const auto apply = [&](const Rows& block) { return product(gram, block); };
  const LeadingEigen leading = leading_eigen(apply, 80, 4, {.most_passes = 100, .tolerance = 1e-9});
  CHECK((leading.values - symmetric_eigenvalues(gram.cast<double>()).head(4)).norm() < 1e-2);
  CHECK(nearly_equal(column_products(leading.vectors, leading.vectors).cast<float>(), Rows::Identity(4, 4)));
  CHECK(leading_eigen(apply, 80, 40, {}).values.size() == 25);
}

}  // namespace kindling::testing
