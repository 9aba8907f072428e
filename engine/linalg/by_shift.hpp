#pragma once

#include <cmath>
#include <deque>
#include <memory>

#include "kindling/matrix.hpp"

namespace kindling {

/// The solutions of one system for the last few shifts of its diagonal. A search comes back to the same ones.
class ByShift {
 public:
  template <class Solve>
  std::shared_ptr<const Rows> get(double shift, const Solve& solve) {
    for (const auto& [known, solution] : kept_) {
      if (std::abs(known - shift) <= 1e-12 * shift) return solution;
    }
    if (kept_.size() == 5) kept_.pop_front();
    return kept_.emplace_back(shift, std::make_shared<const Rows>(solve())).second;
  }

 private:
  std::deque<std::pair<double, std::shared_ptr<const Rows>>> kept_;
};

}  // namespace kindling
