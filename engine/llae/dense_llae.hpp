#pragma once

#include "llae/diagonal_llae.hpp"

namespace kindling {

/// All that LLAE needs of X (d x n), S (k x n) and the corrupted Xc.
struct LlaeMoments {
  Matrix ss;      ///< SS', k x k, summed in double precision so that its null space shows
  Matrix sx;      ///< SX', k x d
  Matrix sxc;     ///< S Xc', k x d
  Matrix xcxc;    ///< Xc Xc', d x d
  double xx = 0;  ///< |X|^2
};

/// The route for few attributes and few items: both sides are diagonalised once, for any number of solves.
class DenseLlae {
 public:
  explicit DenseLlae(const LlaeMoments& moments);

  /// W is k x d. May be called from several threads at once.
  LlaeSolution solve(const LlaeSettings& settings, const Stopping& stopping = {}, const Progress& progress = {}) const;

  /// A search can stay in the eigenbases, where W = attribute_basis * solve_llae(diagonal, ...).weights * item_basis'.
  const DiagonalLlae& diagonal() const { return diagonal_; }
  const Matrix& attribute_basis() const { return attribute_basis_; }
  const Matrix& item_basis() const { return item_basis_; }

 private:
  Matrix attribute_basis_;  ///< k x p, where p is the rank of S
  Matrix item_basis_;       ///< d x d
  DiagonalLlae diagonal_;
};

}  // namespace kindling
