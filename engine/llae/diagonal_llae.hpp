#pragma once

#include <vector>

#include "kindling/matrix.hpp"
#include "kindling/progress.hpp"
#include "llae/llae_settings.hpp"

namespace kindling {

/// LLAE in orthonormal bases in which SS' and Xc Xc' are diagonal. There the Sylvester equation (Eq. 13)
/// is a division, so one pair of bases serves every lambda, beta and rank.
struct DiagonalLlae {
  Vector ss;      ///< p eigenvalues of SS', all positive. W is zero outside their span: the minimum-norm solution
  Vector xcxc;    ///< q eigenvalues of Xc Xc'
  Matrix sx;      ///< p x q
  Matrix sxc;     ///< p x q
  double xx = 0;  ///< |X|^2
};

struct LlaeSolution {
  Matrix weights;                 ///< W, attributes x items
  std::vector<double> objective;  ///< after each pass; it never rises
  StopReason stop = StopReason::converged;
};

LlaeSolution solve_llae(const DiagonalLlae& problem, const LlaeSettings& settings, const Stopping& stopping = {},
                        const Progress& progress = {});

/// Largest first.
Vector singular_values(const Matrix& weights);

}  // namespace kindling
