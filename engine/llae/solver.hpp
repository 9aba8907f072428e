#pragma once

#include <cstdint>

#include "kindling/progress.hpp"
#include "llae/llae_settings.hpp"
#include "llae/weights.hpp"

namespace kindling {

enum class Effort : std::uint8_t {
  sketch,  ///< to compare with other sketches only: quick for any settings
  search,  ///< close enough to rank items as the final fit would
  final,
};

/// One method on one set of users. It keeps what one solve can pass to the next, so it serves one thread at a time.
class Solver {
 public:
  Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  /// A baseline reads the settings as its own: `rank` counts its factors, and `beta` and `lambda` are its penalties.
  virtual LinearFit solve(const LlaeSettings& settings, Effort effort, const Progress& progress) = 0;
};

}  // namespace kindling
