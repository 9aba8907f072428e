#pragma once

namespace kindling {

/// When an iteration ends.
struct Stopping {
  int most_passes = 50;
  double tolerance = 1e-6;  ///< on what a pass gains, as a share of all that has been gained
};

}  // namespace kindling
