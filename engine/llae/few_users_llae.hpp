#pragma once

#include <memory>
#include <optional>

#include "linalg/by_shift.hpp"
#include "llae/diagonal_llae.hpp"
#include "llae/llae_data.hpp"
#include "llae/weights.hpp"

namespace kindling {

/// The route for many attributes and many items, from the users' n x n Gram matrices. W stays a product of S,
/// an n x n matrix and the likes. Borrows its data, and keeps its factorisations from one solve to the next.
class FewUsersLlae {
 public:
  explicit FewUsersLlae(const LlaeData& data);

  /// Whether two Cholesky factorisations will do. Otherwise it takes three eigendecompositions, some fifty times as
  /// long.
  bool is_quick(const LlaeSettings& settings) const;

  LinearFit solve(const LlaeSettings& settings, const Stopping& stopping, const Progress& progress);

 private:
  /// The problem in the bases P = S * to_attributes and Q = [Xc * to_corrupted, (X - Xc * overlap') * to_rest].
  struct Bases {
    DiagonalLlae diagonal;
    Matrix to_attributes;  ///< n x p
    Matrix to_corrupted;   ///< n x q1
    Matrix to_rest;        ///< n x q2
    Matrix overlap;        ///< n x n: the part of X within the range of Xc is Xc * overlap'
  };

  std::shared_ptr<const Rows> inverse(double shift);
  LinearFit solve_without_encoder(const LlaeSettings& settings, const Stopping& stopping, const Progress& progress);
  Bases find_bases() const;

  const LlaeData* data_;
  Rows kernel_;     ///< n x n: S'S
  Rows like_gram_;  ///< n x n: X'X
  double least_shift_;
  ByShift inverses_;
  std::optional<Bases> bases_;
};

}  // namespace kindling
