#pragma once

#include "kindling/matrix.hpp"
#include "llae/llae_settings.hpp"

namespace kindling::testing {

/// LLAE by brute force, straight from its definition. It shares no code with the engine.
struct LlaeOracle {
  Matrix s;   ///< attributes x users
  Matrix x;   ///< items x users
  Matrix xc;  ///< items x users

  double objective(const Matrix& w, const LlaeSettings& settings) const;

  /// The largest entry of the objective's gradient, by central differences.
  double steepest_slope(const Matrix& w, const LlaeSettings& settings) const;

  /// The minimum-norm solution of Eq. 13 in Kronecker form, with the leading singular vectors taken from `w`.
  Matrix kronecker_solve(const Matrix& w, const LlaeSettings& settings) const;
};

}  // namespace kindling::testing
