#pragma once

#include <span>
#include <vector>

#include "coldstart/scoring/logistic.hpp"

namespace kindling {

/// Popularity of some items, on both scales.
struct BaseRates {
  Floats rates{};
  Floats log_odds{};

  BaseRates() = default;
  explicit BaseRates(Floats like_rates);
  BaseRates at(std::span<const int> items) const;
};

/// What speaks for some items, for one user.
struct Evidence {
  std::vector<Floats> lifts{};  ///< by signal, the linear map's first: an estimate of the like rate, less popularity
  float confidence = 0;         ///< from 0 to 1, rising with the user's number of friends or tags

  Evidence at(std::span<const int> items) const;
};

/// The logistic step. The logit of a like is a sum with one part for popularity and one for each signal. A part
/// mixes two curves of its signal, in proportions that slide with the confidence.
struct Blend {
  static constexpr Index coefficients_a_part = 4;

  /// The published form: a rising function of the method's score alone, which leaves its ranking as it is.
  bool plain = false;
  Floats coefficients{};
  StopReason stop = StopReason::converged;  ///< of the Newton steps that fitted it

  /// What is believed before validation: popularity's odds, times the ratio by which the linear map raises them.
  static Blend prior(bool plain, Index signals);

  Floats popularity_part(const BaseRates& base, float confidence) const;
  Floats signal_part(Index signal, const Floats& lift, const BaseRates& base, float confidence) const;
  Floats logits(const Evidence& evidence, const BaseRates& base) const;

  /// items x coefficients
  Rows features(const Evidence& evidence, const BaseRates& base) const;

  /// Fitted to rows of `features`, with this blend as the prior.
  Blend fitted(const LogisticExamples& examples) const;
};

}  // namespace kindling
