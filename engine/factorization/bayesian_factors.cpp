#include "factorization/bayesian_factors.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "factorization/gibbs_chain.hpp"
#include "kindling/message.hpp"
#include "linalg/reproducible.hpp"

namespace kindling {
namespace {

BayesianFactors side_by_side(const std::vector<BayesianFactors>& windows) {
  const auto count = std::ssize(windows);
  const Index width = windows.front().prior_means.cols();
  const auto joined_side = [&](SampledSide BayesianFactors::* side) {
    SampledSide all = windows.front().*side;
    all.rows = Rows(all.rows.rows(), count * width);
    for (Index at = 0; at < count; ++at) all.rows.middleCols(at * width, width) = (windows[at].*side).rows;
    for (Index at = 1; at < count; ++at) {
      all.noises += ((windows[at].*side).noises - all.noises) / static_cast<float>(at + 1);
      all.variances += ((windows[at].*side).variances - all.variances) / static_cast<float>(at + 1);
    }
    return all;
  };
  BayesianFactors model{.centre = windows.front().centre,
                        .spread = windows.front().spread,
                        .users = joined_side(&BayesianFactors::users),
                        .items = joined_side(&BayesianFactors::items),
                        .prior_means = Rows(count, width),
                        .prior_precisions = Rows(count, width),
                        .usual_noise = windows.back().usual_noise};
  for (Index at = 0; at < count; ++at) {
    model.prior_means.row(at) = windows[at].prior_means;
    model.prior_precisions.row(at) = windows[at].prior_precisions;
  }
  return model;
}

struct Population {
  Floats means;
  Floats variances;
};

/// Of the rated rows, each weighted by its number of ratings to the `power`.
Population population_of(const Rows& means, const Rows& draws, const Sparse& lines, int power) {
  Floats sum = Floats::Zero(means.cols());
  Floats draw_sum = sum;
  Floats squares = sum;
  float weights = 0;
  for (const int row : rated_rows(lines)) {
    const auto weight = static_cast<float>(std::pow(line_of(lines, row).size(), power));
    weights += weight;
    sum += weight * means.row(row);
    draw_sum += weight * draws.row(row);
    squares += weight * draws.row(row).cwiseAbs2();
  }
  // A few rows can happen to agree.
  const float least = 0.1F / static_cast<float>(lines.rows());
  return {sum / weights, (squares / weights - (draw_sum / weights).cwiseAbs2()).cwiseMax(least)};
}

struct PlacedUser {
  Floats row;
  float variance = 0;
  float squared_error = 0;
};

/// The posterior mean of a new user's row in one window, by coordinate descent.
PlacedUser place_in_window(const BayesianFactors& model, Index window, const RatedLine& line) {
  const Index width = model.prior_means.cols();
  const auto items = model.items.rows.middleCols(window * width, width);
  const Floats prior = model.prior_means.row(window);
  Rows design(width, line.size());
  Floats weights(line.size());
  Floats residuals(line.size());
  for (Index at = 0; at < line.size(); ++at) {
    const int item = line.others[at];
    design.col(at) = items.row(item);
    design(0, at) = 1;
    weights[at] = 1 / (model.usual_noise * model.items.noises[item] + model.items.variances[item]);
    residuals[at] = (line.values[at] - model.centre) / model.spread - items(item, 0);
  }
  PlacedUser user{prior};
  for (Index d = 0; d < width; ++d) residuals -= prior[d] * design.row(d);
  constexpr int passes = 50;
  for (int pass = 1; pass <= passes; ++pass) {
    for (Index d = 0; d < width; ++d) {
      const float precision = model.prior_precisions(window, d);
      const auto weighted = weights.cwiseProduct(design.row(d).transpose());
      const float variance = 1 / (weighted.dot(design.row(d)) + precision);
      const float step = variance * (weighted.dot(residuals) + precision * (prior[d] - user.row[d]));
      user.row[d] += step;
      residuals -= step * design.row(d);
      if (pass == passes)
        user.variance += variance * (d == 0 ? 1 : items.col(d).squaredNorm() / static_cast<float>(items.rows()));
    }
  }
  user.squared_error = residuals.squaredNorm() + user.variance * static_cast<float>(line.size());
  return user;
}

}  // namespace

Estimate BayesianFactors::estimate(int user, int item) const {
  const auto user_row = users.rows.row(user);
  const auto item_row = items.rows.row(item);
  float user_offset = 0;
  float item_offset = 0;
  float product = inner_product(user_row, item_row);
  for (Index offset = 0; offset < user_row.size(); offset += prior_means.cols()) {
    user_offset += user_row[offset];
    item_offset += item_row[offset];
    product -= user_row[offset] * item_row[offset];
  }
  const double unit = spread / static_cast<double>(prior_means.rows());
  return {.mean = centre,
          .user_offset = unit * user_offset,
          .item_offset = unit * item_offset,
          .factors = unit * product,
          .variance = spread * spread *
                      (users.noises[user] * items.noises[item] + users.variances[user] + items.variances[item])};
}

Floats BayesianFactors::ratings_of(int user) const {
  Floats weights = users.rows.row(user);
  float user_offset = 0;
  for (Index offset = 0; offset < weights.size(); offset += prior_means.cols()) {
    user_offset += std::exchange(weights[offset], 1);
  }
  return centre + spread / static_cast<float>(prior_means.rows()) * (user_offset + (items.rows * weights).array());
}

BayesianFactors BayesianFactors::for_new_user(const RatedLine& ratings) const {
  const Index width = prior_means.cols();
  const float share = 1 / static_cast<float>(prior_means.rows());
  SampledSide user{Rows(1, items.rows.cols()), Floats::Zero(1), Floats::Zero(1)};
  for (Index window = 0; window < prior_means.rows(); ++window) {
    const PlacedUser placed = place_in_window(*this, window, ratings);
    user.rows.middleCols(window * width, width) = placed.row.transpose();
    user.variances[0] += share * placed.variance;
    user.noises[0] += share * (user_noise_weight * usual_noise + placed.squared_error) /
                      (user_noise_weight + static_cast<float>(ratings.size()));
  }
  return {centre, spread, std::move(user), items, prior_means, prior_precisions, usual_noise};
}

BayesianFactors with_unseen_rows(BayesianFactors window, const RatingMatrix& ratings, const Rows& user_draws,
                                 const Rows& item_draws) {
  const auto fill = [](SampledSide& side, const Rows& draws, const Sparse& lines, const Population& others) {
    const Population rare = population_of(side.rows, draws, lines, -2);
    Floats effects = others.means.cwiseAbs2() + others.variances;
    effects[0] = 1;
    for (Index row = 0; row < lines.rows(); ++row) {
      if (line_of(lines, row).size() > 0) continue;
      side.rows.row(row) = rare.means;
      side.variances[row] = inner_product(rare.variances, effects);
    }
  };
  const Population users = population_of(window.users.rows, user_draws, ratings.by_user, 0);
  fill(window.users, user_draws, ratings.by_user, population_of(window.items.rows, item_draws, ratings.by_item, 1));
  fill(window.items, item_draws, ratings.by_item, users);
  window.prior_means = users.means.transpose();
  window.prior_precisions = users.variances.cwiseInverse().transpose();
  return window;
}

BayesianFactors fit_bayesian_factors(const RatingMatrix& ratings, Purpose purpose, std::uint64_t seed,
                                     const Progress& progress) {
  constexpr int chains = 2;
  const ChainPlan plan = chain_plan(ratings, purpose);
  require_memory(
      4.0 * static_cast<double>(ratings.users() + ratings.items()) * plan.width * chains * (2 * plan.windows + 6),
      "The target's own factors", "Use " + mention("method", "soft"));
  std::vector<BayesianFactors> windows(static_cast<std::size_t>(chains * plan.windows));
  parallel_for(chains, [&](Index chain) {
    std::ranges::move(run_gibbs_chain(ratings, plan, Random(seed), chain == 1, progress.step(chain, chains)),
                      windows.begin() + chain * plan.windows);
  });
  return side_by_side(windows);
}

}  // namespace kindling
