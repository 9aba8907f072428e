#include "coldstart/baselines/baselines.hpp"

#include <doctest/doctest.h>

#include "linalg/symmetric_eigen.hpp"

namespace kindling::testing {
namespace {

/// Zeros and ones, with no empty row or column.
Matrix some_ones(Index rows, Index columns, Random random) {
  return Matrix::NullaryExpr(rows, columns, [&](Index row, Index column) {
    return row % columns == column || column % rows == row || random.uniform() < 0.3 ? 1.0 : 0.0;
  });
}

Sparse as_sparse(const Matrix& matrix) { return Rows(matrix.cast<float>()).sparseView(); }

Matrix scores_of(const LinearFit& fit, const Matrix& attributes) {
  const Weights& weights = fit.weights;
  return (weights.decode(as_sparse(attributes)).rowwise() + weights.intercept.transpose()).cast<double>();
}

}  // namespace

TEST_CASE("Cos-Cos, CBF-KNN and LoCo give their formulas' scores, whether users or items are more") {
  for (const Index users : {9, 40}) {
    CAPTURE(users);
    const Matrix s = some_ones(users, 8, Random(1));
    const Matrix x = some_ones(users, 20, Random(2));
    const Matrix fresh = some_ones(19, 8, Random(3));

    const Matrix items = x.colwise().normalized();
    const Matrix by_cosines = fresh * s.rowwise().normalized().transpose() * x * items.transpose() * items;
    CHECK(scores_of(cos_cos(as_sparse(s), as_sparse(x)), fresh).isApprox(by_cosines, 1e-5));

    ProjectedAttributes solver(as_sparse(s), as_sparse(x));
    const SymmetricEigen eigen = symmetric_eigen(s.transpose() * s);
    const Matrix v = eigen.vectors.leftCols(3);
    const Matrix projected = s * v;
    const Matrix by_neighbours = fresh * v * projected.rowwise().normalized().transpose() * x;
    CHECK(scores_of(solver.cbf_knn({.directions = 3}), fresh).isApprox(by_neighbours, 1e-4));

    const Vector shrink = (eigen.values.head(3).array() + 2).inverse();
    const Matrix by_ridge = fresh * v * shrink.asDiagonal() * projected.transpose() * x;
    CHECK(scores_of(solver.loco({.directions = 3, .ridge = 2}), fresh).isApprox(by_ridge, 1e-4));
  }
}

TEST_CASE("where attributes decide the likes, CMF restores them and BPR-Map ranks each above every other item") {
  const Matrix s = Matrix::NullaryExpr(120, 3, [](Index user, Index club) { return user % 3 == club ? 1.0 : 0.0; });
  const Matrix tastes = some_ones(3, 12, Random(4));
  const Sparse x = as_sparse(s * tastes);
  const Matrix clubs = Matrix::Identity(3, 3);
  const LinearFit collective = cmf({as_sparse(s), false}, {x, false}, {.factors = 3, .penalty = 1e-3}, Random(1));
  CHECK(scores_of(collective, clubs).isApprox(tastes, 0.02));

  BprMap bpr_map(as_sparse(s), x, Random(1));
  const Matrix ranked = scores_of(bpr_map.solve({.bpr = {.factors = 4, .penalty = 0.01}, .ridge = 1}), clubs);
  for (Index club = 0; club < 3; ++club) {
    const auto liked = tastes.row(club).array() > 0;
    CHECK(liked.select(ranked.row(club), 1e9).minCoeff() > liked.select(-1e9, ranked.row(club)).maxCoeff());
  }
}

}  // namespace kindling::testing
