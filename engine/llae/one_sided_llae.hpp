#pragma once

#include <cstdint>

#include "kindling/progress.hpp"
#include "linalg/by_shift.hpp"
#include "llae/llae_data.hpp"
#include "llae/llae_settings.hpp"
#include "llae/weights.hpp"

namespace kindling {

/// The routes that diagonalise only the small side of the Sylvester equation, which also takes the rank term.
/// What remains is a shifted sparse system for each of its eigenvalues. Borrows its data.
class OneSidedLlae {
 public:
  static OneSidedLlae few_attributes(const LlaeData& data);
  static OneSidedLlae few_items(const LlaeData& data);

  /// Makes the items few, by confining W to the likes' leading directions. Exact if they have no more than these.
  static OneSidedLlae leading_items(const LlaeData& data, Index directions);

  LinearFit solve(const LlaeSettings& settings, const Stopping& stopping, const Progress& progress);

 private:
  enum class Small : std::uint8_t { attributes, items, leading_items };
  struct Pass;

  OneSidedLlae(const LlaeData& data, Small small, const Vector& values, Rows basis);

  double weight_bytes() const;
  Rows right_side(const Matrix& turn, double lambda) const;
  Vector small_diagonal(const LlaeSettings& settings) const;
  Pass solve_sylvester(const LlaeSettings& settings, const Matrix& spared, const Pass& previous, double tolerance,
                       const Progress& progress) const;
  Pass closed_form_by_attributes(const LlaeSettings& settings) const;
  Pass closed_form_by_items(const LlaeSettings& settings, double tolerance, const Progress& progress);
  LinearFit fit_of(Pass pass, std::vector<double> objective) const;

  const LlaeData* data_;
  Small small_;
  Vector values_;     ///< m eigenvalues of SS' or of Xc Xc'
  Rows basis_;        ///< attributes or items x m
  Rows likes_along_;  ///< users x m: X and Xc in the basis, kept only where the items are many
  Rows corrupted_along_;
  ByShift ridges_;
  double ridge_tolerance_ = 0;
  StopReason ridges_stop_ = StopReason::converged;  ///< the worst among `ridges_`
};

}  // namespace kindling
