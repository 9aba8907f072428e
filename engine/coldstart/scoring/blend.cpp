#include "coldstart/scoring/blend.hpp"

#include <cmath>

namespace kindling {
namespace {

struct CurvePair {
  Floats first;
  Floats second;
};

CurvePair popularity_curves(bool plain, const BaseRates& base) {
  const Index items = base.rates.size();
  return {Floats::Ones(items), plain ? Floats::Zero(items) : base.log_odds};
}

/// The lift itself, on the logit's scale near a rate of one half, and the log of its ratio to popularity, which tells
/// more about rare items. A linear estimate can fall below zero, so the ratio is bent to stay positive. Both are 0 at
/// 0.
CurvePair signal_curves(bool plain, const Floats& lift, const BaseRates& base) {
  if (plain) return {lift, Floats::Zero(lift.size())};
  constexpr float bend = 0.25F;
  const Eigen::ArrayXf ratio = 1 + (lift.array() / base.rates.array());
  const Eigen::ArrayXf above = (ratio.square() + bend).sqrt() + ratio.abs();
  const Eigen::ArrayXf bent = (ratio >= 0).select(above, bend / above);
  return {4 * lift, (bent / (std::sqrt(1 + bend) + 1)).log()};
}

Floats mixed_curves(const CurvePair& curves, const Floats& coefficients, Index part, float confidence) {
  const auto own = coefficients.segment<Blend::coefficients_a_part>(part * Blend::coefficients_a_part);
  return (own[0] + (confidence * own[2])) * curves.first + (own[1] + (confidence * own[3])) * curves.second;
}

Floats entries_at(const Floats& values, std::span<const int> items) {
  Floats picked(std::ssize(items));
  for (Index place = 0; place < picked.size(); ++place) picked[place] = values[items[place]];
  return picked;
}

/// Where the data is noise, what one fold likes more the others like less. Turning popularity or a lone signal round
/// would then seem to gain, so a part that comes out reversed is held fixed: popularity as it is, the signal at zero.
LogisticFit fit_upright(const LogisticExamples& examples, Vector prior, Vector precision) {
  constexpr Index part = Blend::coefficients_a_part;
  constexpr double fixed = 1e10;
  LogisticFit fit = fit_logistic(examples, prior, precision);
  Vector& found = fit.coefficients;
  if (std::min(found[1], found[1] + found[3]) < 0) {
    precision[1] = precision[3] = fixed;
    fit = fit_logistic(examples, prior, precision);
  }
  if (found.size() > 2 * part) return fit;
  const auto signal = examples.features.rightCols<part>();
  if (signal.lazyProduct(found.tail<part>().cast<float>()).dot(signal.col(0)) < 0) {
    prior.tail<part>().setZero();
    precision.tail<part>().setConstant(fixed);
    fit = fit_logistic(examples, prior, precision);
    found.tail<part>().setZero();
  }
  return fit;
}

}  // namespace

BaseRates::BaseRates(Floats like_rates)
    : rates(std::move(like_rates)), log_odds((rates.array() / (1 - rates.array()).max(1e-7F)).log()) {}

BaseRates BaseRates::at(std::span<const int> items) const { return BaseRates(entries_at(rates, items)); }

Evidence Evidence::at(std::span<const int> items) const {
  Evidence picked{.confidence = confidence};
  for (const Floats& lift : lifts) picked.lifts.push_back(entries_at(lift, items));
  return picked;
}

Blend Blend::prior(bool plain, Index signals) {
  Blend blend{.plain = plain, .coefficients = Floats::Zero((1 + signals) * coefficients_a_part)};
  if (!plain) blend.coefficients[1] = blend.coefficients[coefficients_a_part + 1] = 1;
  return blend;
}

Floats Blend::popularity_part(const BaseRates& base, float confidence) const {
  return mixed_curves(popularity_curves(plain, base), coefficients, 0, confidence);
}

Floats Blend::signal_part(Index signal, const Floats& lift, const BaseRates& base, float confidence) const {
  return mixed_curves(signal_curves(plain, lift, base), coefficients, 1 + signal, confidence);
}

Floats Blend::logits(const Evidence& evidence, const BaseRates& base) const {
  Floats sum = popularity_part(base, evidence.confidence);
  for (Index signal = 0; signal < std::ssize(evidence.lifts); ++signal) {
    sum += signal_part(signal, evidence.lifts[signal], base, evidence.confidence);
  }
  return sum;
}

Rows Blend::features(const Evidence& evidence, const BaseRates& base) const {
  Rows rows(base.rates.size(), coefficients.size());
  for (Index part = 0; part <= std::ssize(evidence.lifts); ++part) {
    const CurvePair curves =
        part == 0 ? popularity_curves(plain, base) : signal_curves(plain, evidence.lifts[part - 1], base);
    auto own = rows.middleCols<coefficients_a_part>(part * coefficients_a_part);
    own.col(0) = curves.first;
    own.col(1) = curves.second;
    own.rightCols<2>() = evidence.confidence * own.leftCols<2>();
  }
  return rows;
}

Blend Blend::fitted(const LogisticExamples& examples) const {
  // One user's examples are far from independent, so the prior counts for more than its usual unit.
  Vector precision = Vector::Constant(coefficients.size(), 4);
  precision[0] = 0.1;
  if (!plain) {
    const auto [found, reason] = fit_upright(examples, coefficients.cast<double>(), precision);
    return {.plain = false, .coefficients = found.cast<float>(), .stop = reason};
  }

  // A published method's scores have a scale of their own.
  constexpr Index slope = coefficients_a_part;
  const double mean_square =
      examples.features.col(slope).cast<double>().squaredNorm() / static_cast<double>(examples.features.rows() + 1);
  const double size = mean_square > 0 ? std::sqrt(mean_square) : 1;
  precision[slope] = size * size;
  auto [found, reason] = fit_logistic(examples, coefficients.cast<double>(), precision);
  found[slope] = std::max(found[slope], 0.01 / size);
  return {.plain = true, .coefficients = found.cast<float>(), .stop = reason};
}

}  // namespace kindling
