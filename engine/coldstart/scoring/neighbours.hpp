#pragma once

#include <string_view>
#include <vector>

#include "coldstart/side/encoder.hpp"

namespace kindling {

/// What the users around a newcomer like: the logistic step's evidence beside LLAE's.
struct Neighbours {
  Sparse likes{};      ///< users x items
  Sparse followers{};  ///< people x users: who is linked to each. No rows where links are not used
  Sparse holders{};    ///< encoded columns x users: S, without the attribute table's rows

  /// Of the signals that `lifts` returns.
  std::vector<std::string_view> names() const;

  /// For each signal, newcomers x items: the weighted share of those neighbours who like the item, less `popularity`.
  /// A newcomer with no such neighbours gets zeros.
  std::vector<Rows> lifts(const Sparse& links, const Sparse& encoded, const Floats& popularity) const;
};

Neighbours find_neighbours(const Community& community, const Encoder& encoder, const Sparse& encoded);

}  // namespace kindling
