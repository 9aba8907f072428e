#pragma once

#include <cstdint>

#include "coldstart/llae_data.hpp"
#include "coldstart/llae_settings.hpp"
#include "coldstart/weights.hpp"
#include "core/progress.hpp"
#include "linalg/symmetric_eigen.hpp"

namespace kindling {

/// The routes that diagonalise only the small side of the Sylvester equation, which also takes the rank term.
/// What remains is a shifted sparse system for each of its eigenvalues. Borrows its data.
class OneSidedLlae {
 public:
  static OneSidedLlae few_attributes(const LlaeData& data);
  static OneSidedLlae few_items(const LlaeData& data);

  /// Makes the items few, by confining W to the likes' leading directions. Exact if they have no more than these.
  static OneSidedLlae leading_items(const LlaeData& data, Index directions);

  LinearFit solve(const LlaeSettings& settings, const Stopping& stopping, const Progress& progress) const;

 private:
  enum class Small : std::uint8_t { attributes, items, leading_items };
  struct Pass;

  OneSidedLlae(const LlaeData& data, Small small, const SymmetricEigen& side);

  Rows right_side(const Rows& directions, double lambda) const;
  Vector small_diagonal(const LlaeSettings& settings) const;
  Pass solve_sylvester(const LlaeSettings& settings, const Matrix& spared, const Pass& previous, double tolerance,
                       const Progress& progress) const;
  Weights weights_of(Pass pass) const;

  const LlaeData* data_;
  Small small_;
  Vector values_;  ///< m eigenvalues of SS' or of Xc Xc'
  Rows basis_;     ///< attributes or items x m
};

}  // namespace kindling
