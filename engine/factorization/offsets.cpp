#include "factorization/offsets.hpp"

#include <algorithm>

// Mean-field EM. Given the other side, the offset of a row with n ratings has a normal posterior, with
//
//     mean = sum of (rating - mean rating - other offset) / (n + s),   variance = noise / (n + s),   s = noise / prior

namespace kindling {
namespace {

struct OffsetPosterior {
  float value = 0;
  float variance = 0;
  double squared_error = 0;
};

OffsetPosterior offset_posterior(const RatedLine& line, const Offsets& model, const SideOffsets& other,
                                 float prior_variance) {
  float sum = 0;
  float squares = 0;
  for (Index at = 0; at < line.size(); ++at) {
    const float residual = line.values[at] - model.mean - other.values[line.others[at]];
    sum += residual;
    squares += residual * residual + other.variances[line.others[at]];
  }
  const auto count = static_cast<float>(line.size());
  const float shrinkage = 1 / (count + model.noise / prior_variance);
  const float value = sum * shrinkage;
  const float variance = model.noise * shrinkage;
  return {value, variance, std::max(0.0F, squares - 2 * value * sum + count * (value * value + variance))};
}

/// One side's E-step, then the M-step for its prior and for the noise. A few imagined rows and ratings of the
/// usual size keep the variances of a tiny matrix away from zero.
Offsets with_better_side(Offsets model, const RatingMatrix& ratings, Side side) {
  SideOffsets& own = side == Side::users ? model.users : model.items;
  const SideOffsets& other = side == Side::users ? model.items : model.users;
  const double variance = ratings.spread * ratings.spread;
  double rows = 2;
  double offset_squares = rows * variance / 6;
  double squared_error = variance;
  for (Index row = 0; row < own.values.size(); ++row) {
    const RatedLine line = line_of(ratings.lines(side), row);
    const OffsetPosterior posterior = offset_posterior(line, model, other, own.prior_variance);
    own.values[row] = posterior.value;
    own.variances[row] = posterior.variance;
    if (line.size() == 0) continue;
    ++rows;
    offset_squares += posterior.value * posterior.value + posterior.variance;
    squared_error += posterior.squared_error;
  }
  own.prior_variance = static_cast<float>(offset_squares / rows);
  model.noise = static_cast<float>(squared_error / static_cast<double>(ratings.size() + 1));
  return model;
}

}  // namespace

Estimate Offsets::estimate(int user, int item) const {
  return {.mean = mean,
          .user_offset = users.values[user],
          .item_offset = items.values[item],
          .variance = noise + users.variances[user] + items.variances[item]};
}

Offsets Offsets::for_new_user(const RatedLine& ratings) const {
  const OffsetPosterior user = offset_posterior(ratings, *this, items, users.prior_variance);
  return {
      mean, noise, {Floats::Constant(1, user.value), Floats::Constant(1, user.variance), users.prior_variance}, items};
}

Offsets fit_offsets(const RatingMatrix& ratings) {
  const float variance = ratings.spread * ratings.spread;
  const auto start = [&](Index rows) { return SideOffsets{Floats::Zero(rows), Floats::Zero(rows), variance / 6}; };
  Offsets model{ratings.mean, variance * 2 / 3, start(ratings.users()), start(ratings.items())};
  // Rows of this many ratings settle at once.
  constexpr double settled_row = 50;
  const int passes = std::min(typical_length(ratings.by_user), typical_length(ratings.by_item)) > settled_row ? 3 : 12;
  for (int pass = 0; pass < passes; ++pass) {
    for (const Side side : {Side::items, Side::users}) model = with_better_side(std::move(model), ratings, side);
  }
  return model;
}

}  // namespace kindling
