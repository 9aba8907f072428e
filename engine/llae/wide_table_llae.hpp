#pragma once

#include "kindling/progress.hpp"
#include "linalg/by_shift.hpp"
#include "llae/llae_settings.hpp"
#include "llae/weights.hpp"

namespace kindling {

/// LLAE with lambda 0 and centred likes, where S has many columns and few zeros, as with embeddings. Sparse products
/// and eigendecompositions would each take many times longer than this route's Cholesky factors of the smaller Gram
/// matrix.
class WideTableLlae {
 public:
  /// Whether the Gram matrix and the dense copies are of a size to keep.
  static bool suits(const Sparse& attributes, const Sparse& likes);

  WideTableLlae(const Sparse& attributes, const Sparse& likes);

  /// Lambda has to be 0, and the ridge large enough for single precision to see it beside the Gram matrix.
  bool serves(const LlaeSettings& settings) const { return settings.lambda == 0 && settings.ridge > least_ridge_; }

  LinearFit solve(const LlaeSettings& settings, Effort effort, const Progress& progress);

 private:
  bool by_users_;
  Rows turned_;  ///< attributes x users: S. Kept only `by_users_`
  Rows gram_;    ///< S'S by users, or else SS'
  Rows right_;   ///< X' by users, or else SX'
  Floats mean_;  ///< one an item
  double xx_;
  double least_ridge_;
  ByShift ridges_;
};

}  // namespace kindling
