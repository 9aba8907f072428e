#pragma once

#include "linalg/centred.hpp"

namespace kindling {

/// LLAE's matrices with a row a user, so each is the transpose of the paper's.
struct LlaeData {
  Centred s;   ///< users x attributes; as given, never centred here
  Centred x;   ///< users x items
  Centred xc;  ///< users x items, with some entries zeroed

  double xx() const { return x.squares().sum(); }
  double objective_at_zero(double lambda) const { return xx() + (lambda * s.squares().sum()); }
};

}  // namespace kindling
