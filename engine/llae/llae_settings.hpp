#pragma once

#include <cstdint>

#include "linalg/stopping.hpp"

namespace kindling {

/// With X items x users, S attributes x users and Xc a corrupted X, LLAE (Li et al. 2019, Eq. 10) minimises over W
///
///     |X - W'S|^2 + lambda |W Xc - S|^2 + beta * sum over i > rank of sigma_i(W)^2 + ridge |W|^2
///
/// The last term is not in the paper. Without it, nothing restrains W's leading directions.
struct LlaeSettings {
  double lambda = 0;
  double beta = 0;
  int rank = 0;
  double ridge = 0;

  bool operator==(const LlaeSettings&) const = default;
};

enum class Effort : std::uint8_t {
  sketch,  ///< to compare with other sketches only: quick for any settings
  search,  ///< close enough to rank items as the final fit would
  final,
};

}  // namespace kindling
