#pragma once

#include <cmath>

#include "kindling/matrix.hpp"

namespace kindling {

// Clustering, sampling and MMMF's thresholds turn a difference in the last bit into another model. So the rating
// methods round alike on every processor: the build fuses no multiplication with an addition, and sums and logarithms
// come from here. Eigen's own sum(), dot(), mean(), exp(), log() and products depend on the width of the vectors.

/// The sum of all coefficients, in an order that depends only on their number.
template <class Values>
typename Values::Scalar total(const Eigen::DenseBase<Values>& values) {
  using Scalar = typename Values::Scalar;
  constexpr int size = Values::SizeAtCompileTime;
  if constexpr (!Values::IsVectorAtCompileTime) {
    const auto& stored = values.eval();
    return total(Eigen::Map<const Eigen::ArrayX<Scalar>>(stored.data(), stored.size()));
  } else if constexpr (size == Eigen::Dynamic) {
    constexpr int run = 8;
    Scalar sum = 0;
    if (values.size() >= run) {
      auto sums = values.template head<run>().eval();
      for (Index at = run; at + run <= values.size(); at += run) sums += values.template segment<run>(at);
      sum = total(sums);
    }
    for (Index rest = values.size() % run; rest > 0; --rest) sum += values.coeff(values.size() - rest);
    return sum;
  } else if constexpr (size == 4) {
    const auto& stored = values.eval();
    return (stored[0] + stored[2]) + (stored[1] + stored[3]);
  } else {
    const auto& stored = values.eval();
    return total(stored.template head<size / 2>() + stored.template tail<size / 2>());
  }
}

template <class Values>
typename Values::Scalar average(const Eigen::DenseBase<Values>& values) {
  return total(values) / static_cast<typename Values::Scalar>(values.size());
}

/// Of two vectors that lie the same way.
template <class Left, class Right>
typename Left::Scalar inner_product(const Eigen::DenseBase<Left>& left, const Eigen::DenseBase<Right>& right) {
  return total(left.derived().array() * right.derived().array());
}

/// Libraries differ in a double's last bit, which rounding to a float takes away.
inline float logarithm(double value) { return static_cast<float>(std::log(value)); }

}  // namespace kindling
