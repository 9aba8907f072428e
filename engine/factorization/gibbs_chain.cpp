#include "factorization/gibbs_chain.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/lanes.hpp"

// PMF's model (Eq. 3 to 5) with offsets and learnt priors. With ratings in standard deviations from their mean,
//
//     y(u, i) ~ Normal(b(u) + c(i) + U(u) . V(i), noise * noise(u) * noise(i))
//
// Offsets, factors and their priors are drawn from their conditionals. The noise levels take point estimates.

namespace kindling {
namespace {

constexpr float item_noise_weight = 100;

/// The prior of a variance, as a number of imagined rows that have it.
struct VariancePrior {
  float rows;
  float variance;
};

// With weaker priors, a few ratings let one factor swell and shrink for thousands of sweeps at a time, and predict
// worse.
constexpr VariancePrior offset_prior{20, 0.15F};
constexpr VariancePrior factor_prior{20, 0.08F};
constexpr VariancePrior implicit_prior{20, 0.01F};

/// Standard normal numbers by the lane, as random slices of a table. Drawing each afresh would take most of the time.
class NormalLanes {
 public:
  explicit NormalLanes(Random random) : random_(random), table_(starts + 16) {
    // The table is a ring with exactly the right moments: any bias would add up over the sweeps.
    auto ring = table_.head(starts);
    for (float& value : ring) value = static_cast<float>(random_.normal());
    ring -= average(ring);
    ring /= std::sqrt(average(ring.square()));
    table_.tail(16) = table_.head(16);
  }

  template <int Width>
  Lane<Width> draw() {
    return table_.segment<Width>(random_.below(starts));
  }

 private:
  static constexpr int starts = 4096;
  Random random_;
  Eigen::ArrayXf table_;
};

/// A draw of the precision of `count` normal values whose squares sum to `squares`: a gamma variable, by Wilson
/// and Hilferty's cube of the normal one `noise`.
template <class Values>
Values drawn_precision(float count, const Values& squares, const Values& noise) {
  const float ninth = 2 / (9 * count);
  return count / squares * (1 - ninth + std::sqrt(ninth) * noise).max(0.2F).cube();
}

/// The state of the users, or of the items. A row is an offset, then factors. Its prior is
///
///     Normal(base + slope * activity + sum of its partners' implicit factors / sqrt(count), 1 / precision)
///
/// A user's partners are the items that they rated, and an item's are its raters.
template <int Width>
struct ChainSide {
  using Values = Lane<Width>;

  ChainSide(const Sparse& own, const Sparse& other, float weight_of_noise)
      : lines(own),
        other_lines(other),
        rated(rated_rows(own)),
        noise_weight(weight_of_noise),
        rows(Rows::Zero(own.rows(), Width)),
        prior_means(rows),
        implicit_factors(Rows::Zero(other.rows(), Width)),
        row_precisions(Floats::Ones(own.rows())),
        activities(own.rows()),
        normalisers(own.rows()) {
    for (Index row = 0; row < own.rows(); ++row) activities[row] = static_cast<float>(line_of(own, row).size());
    const float fewest = activities(rated).minCoeff();
    normalisers = activities.array().max(1).sqrt().inverse();
    activities = activities.cwiseMax(fewest).unaryExpr(&logarithm);
    activities.array() -= average(Floats(activities(rated)));
    precision[0] = 6;
  }

  const Sparse& lines;
  const Sparse& other_lines;
  std::vector<int> rated;
  float noise_weight;
  Rows rows;
  Rows prior_means;
  Rows implicit_factors;  ///< a row for each row of the other side
  Floats row_precisions;  ///< each row's factor in the precision of its ratings
  Floats activities;
  Floats normalisers;  ///< 1 / sqrt(count)
  Values base = Values::Zero();
  Values slope = Values::Zero();
  Values precision = Values::Constant(15);
  Values implicit_precision = Values::Constant(30);

  Values signs = Values::Ones();  ///< of the noise in the draws
  SampledSide sums;               ///< over the current window
};

template <int Width>
class GibbsChain {
 public:
  using Values = Lane<Width>;
  using State = ChainSide<Width>;

  GibbsChain(const RatingMatrix& ratings, Random random, bool antithetic)
      : ratings_(ratings),
        normals_(random),
        users_(ratings.by_user, ratings.by_item, user_noise_weight),
        items_(ratings.by_item, ratings.by_user, item_noise_weight) {
    // Both offsets change their sign, and of the factors only one side, so that their product does too.
    if (antithetic) {
      users_.signs.setConstant(-1);
      items_.signs[0] = -1;
    }
    for (const int user : users_.rated) lane<Width>(users_.rows, user) = 0.1F * noise() * users_.signs;
    start_window();
  }

  void sweep(bool learn_priors) {
    draw_rows(items_, users_);
    draw_rows(users_, items_);
    for (State* side : {&items_, &users_}) {
      draw_implicit_factors(*side);
      draw_trend(*side);
      if (learn_priors) draw_precisions(*side);
    }
    ++sweeps_;
    noise_sum_ += 1 / noise_precision_;
  }

  /// The means since the last call.
  BayesianFactors close_window() {
    const float share = 1 / static_cast<float>(sweeps_);
    BayesianFactors window{ratings_.mean,     ratings_.spread, std::move(users_.sums), std::move(items_.sums), {}, {},
                           share * noise_sum_};
    for (SampledSide* side : {&window.users, &window.items}) {
      side->rows *= share;
      side->noises *= share;
      side->variances *= share;
    }
    window.users.noises *= window.usual_noise;
    start_window();
    return with_unseen_rows(std::move(window), ratings_, users_.rows, items_.rows);
  }

 private:
  Values noise() { return normals_.draw<Width>(); }

  void start_window() {
    sweeps_ = 0;
    for (State* side : {&users_, &items_}) {
      const Index rows = side->rows.rows();
      side->sums = {Rows::Zero(rows, Width), Floats::Zero(rows), Floats::Zero(rows)};
    }
    noise_sum_ = 0;
  }

  /// The weighted least-squares problem of one row: error(x) = squares - 2 pull . x + x' gram x.
  struct Equations {
    std::array<Values, Width> gram;
    Values pull;
    float squares = 0;
  };

  Equations equations(const RatedLine& line, const Rows& design, const State& other) const {
    Equations sums;
    for (Values& column : sums.gram) column.setZero();
    sums.pull.setZero();
    const float unit = 1 / ratings_.spread;
    for (Index at = 0; at < line.size(); ++at) {
      const int partner = line.others[at];
      const auto factors = lane<Width>(design, partner);
      const float y = (line.values[at] - ratings_.mean) * unit - other.rows(partner, 0);
      const Values weighted = other.row_precisions[partner] * factors;
#pragma GCC unroll 16
      for (int d = 0; d < Width; ++d) sums.gram[d] += factors[d] * weighted;
      sums.pull += y * weighted;
      sums.squares += other.row_precisions[partner] * y * y;
    }
    return sums;
  }

  /// Each coordinate of each row from its conditional normal, then the row's noise level. The window sums the
  /// conditional means, which vary less than the draws.
  void draw_rows(State& side, const State& other) {
    Rows design = other.rows;
    design.col(0).setOnes();
    Values mean_squares = Values::Zero();
    for (const int row : other.rated) mean_squares += lane<Width>(design, row).square();
    mean_squares /= static_cast<float>(other.rated.size());

    double all_errors = 1;
    for (Index row = 0; row < side.rows.rows(); ++row) {
      const RatedLine line = line_of(side.lines, row);
      const Equations sums = equations(line, design, other);
      const float weight = noise_precision_ * side.row_precisions[row];
      const Values variances =
          (weight * Values::NullaryExpr([&](Index d) { return sums.gram[d][d]; }) + side.precision).inverse();
      const Values before = lane<Width>(side.rows, row);
      const Values jitter = variances.sqrt() * noise() * side.signs;
      Values descent = sums.pull;
      for (int d = 0; d < Width; ++d) descent -= before[d] * sums.gram[d];
      const Values prior_step = variances * side.precision * (lane<Width>(side.prior_means, row) - before) + jitter;
      const Values gains = weight * variances;
      Values steps;
#pragma GCC unroll 16
      for (int d = 0; d < Width; ++d) {
        steps[d] = gains[d] * descent[d] + prior_step[d];
        descent -= steps[d] * sums.gram[d];
      }
      const Values after = before + steps;
      lane<Width>(side.rows, row) = after;

      const float error = std::max(0.0F, sums.squares - total(after * (sums.pull + descent)));
      const float noise_level =
          (side.noise_weight + noise_precision_ * error) / (side.noise_weight + static_cast<float>(line.size()));
      side.row_precisions[row] = 1 / noise_level;
      all_errors += error / noise_level;
      lane<Width>(side.sums.rows, row) += after - jitter;
      side.sums.noises[row] += noise_level;
      side.sums.variances[row] += total(variances * mean_squares);
    }
    noise_precision_ = static_cast<float>(static_cast<double>(ratings_.size() + 2) / all_errors);
  }

  void draw_implicit_factors(State& side) {
    Rows gaps = side.rows - side.prior_means;
    for (Index partner = 0; partner < side.implicit_factors.rows(); ++partner) {
      const std::span<const int> linked = line_of(side.other_lines, partner).others;
      if (linked.empty()) continue;
      Values pull = Values::Zero();
      float weight = 0;
      for (const int row : linked) {
        pull += side.normalisers[row] * lane<Width>(gaps, row);
        weight += side.normalisers[row] * side.normalisers[row];
      }
      auto implicit = lane<Width>(side.implicit_factors, partner);
      const Values variances = (weight * side.precision + side.implicit_precision).inverse();
      const Values step = variances * (side.precision * pull - side.implicit_precision * implicit) +
                          variances.sqrt() * noise() * side.signs;
      implicit += step;
      for (const int row : linked) lane<Width>(gaps, row) -= side.normalisers[row] * step;
    }
    side.prior_means = side.rows - gaps;
  }

  /// The base and the slope. Activities sum to zero, so the two are independent.
  void draw_trend(State& side) {
    Values gap_sum = Values::Zero();
    Values gap_trend = Values::Zero();
    float activity_squares = 0;
    for (const int row : side.rated) {
      const Values gap = lane<Width>(side.rows, row) - lane<Width>(side.prior_means, row);
      gap_sum += gap;
      gap_trend += side.activities[row] * gap;
      activity_squares += side.activities[row] * side.activities[row];
    }
    const auto step = [&](const Values& value, const Values& pull, float weight) -> Values {
      constexpr float prior_precision = 30;
      const Values variances = (weight * side.precision + prior_precision).inverse();
      return variances * (side.precision * pull - prior_precision * value) + variances.sqrt() * noise() * side.signs;
    };
    const Values base_step = step(side.base, gap_sum, static_cast<float>(side.rated.size()));
    const Values slope_step = step(side.slope, gap_trend, activity_squares);
    side.base += base_step;
    side.slope += slope_step;
    for (Index row = 0; row < side.rows.rows(); ++row) {
      lane<Width>(side.prior_means, row) += base_step + side.activities[row] * slope_step;
    }
  }

  void draw_precisions(State& side) {
    static_assert(offset_prior.rows == factor_prior.rows);
    Values squares = Values::Constant(factor_prior.rows * factor_prior.variance);
    squares[0] = offset_prior.rows * offset_prior.variance;
    for (const int row : side.rated)
      squares += (lane<Width>(side.rows, row) - lane<Width>(side.prior_means, row)).square();
    side.precision = drawn_precision(static_cast<float>(side.rated.size()) + factor_prior.rows, squares, noise());

    const std::vector<int>& partners = (&side == &users_ ? items_ : users_).rated;
    squares.setConstant(implicit_prior.rows * implicit_prior.variance);
    for (const int partner : partners) squares += lane<Width>(side.implicit_factors, partner).square();
    side.implicit_precision =
        drawn_precision(static_cast<float>(partners.size()) + implicit_prior.rows, squares, noise());
  }

  const RatingMatrix& ratings_;
  NormalLanes normals_;
  State users_;
  State items_;
  float noise_precision_ = 2;
  float noise_sum_ = 0;
  int sweeps_ = 0;
};

template <int Width>
std::vector<BayesianFactors> sample_windows(const RatingMatrix& ratings, const ChainPlan& plan, Random random,
                                            bool antithetic, const Progress& progress) {
  GibbsChain<Width> chain(ratings, random, antithetic);
  std::vector<BayesianFactors> windows;
  const int sweeps = plan.burn_in + plan.windows * plan.window_length;
  for (int done = 1; done <= sweeps; ++done) {
    progress.report("Sampling the target's own factors", static_cast<double>(done) / sweeps);
    // The first few rows are noise, and would teach the priors nothing true.
    constexpr int noisy_sweeps = 3;
    chain.sweep(done > noisy_sweeps);
    if (done == plan.burn_in) chain.close_window();
    if (done > plan.burn_in && (done - plan.burn_in) % plan.window_length == 0) windows.push_back(chain.close_window());
  }
  return windows;
}

}  // namespace

std::vector<BayesianFactors> run_gibbs_chain(const RatingMatrix& ratings, const ChainPlan& plan, Random random,
                                             bool antithetic, const Progress& progress) {
  return (plan.width == 8 ? sample_windows<8> : sample_windows<16>)(ratings, plan, random, antithetic, progress);
}

}  // namespace kindling
