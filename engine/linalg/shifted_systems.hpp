#pragma once

#include "kindling/progress.hpp"
#include "linalg/centred.hpp"
#include "linalg/stopping.hpp"

namespace kindling {

/// (scale * M'M + shifts_j I) w_j = right_j for each column j. M'M is never formed.
struct ShiftedSystems {
  /// Columns that are solved together. A caller short of memory hands over this many at a time.
  static constexpr Index panel_width = 16;

  const Centred& matrix;  ///< M
  double scale = 1;
  Vector shifts;  ///< not negative. With a shift of 0 the system may be singular, and gets its minimum-norm solution
  Rows right;     ///< M.cols() x shifts
  int most_steps = 1000;  ///< far more than a well-posed system takes
};

struct ShiftedSolution {
  Rows columns;     ///< M.cols() x shifts
  double gain = 0;  ///< 2 w'right - w'(scale M'M + shift) w over all columns: what the solve maximises
  StopReason stop = StopReason::converged;
};

/// By conjugate gradients from `guess` (or from zero, if it is empty), until the residual is `tolerance` of the right
/// side.
ShiftedSolution solve_shifted(const ShiftedSystems& systems, const Rows& guess, double tolerance,
                              const Progress& progress = {});

}  // namespace kindling
