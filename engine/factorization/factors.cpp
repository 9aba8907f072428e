#include "factorization/factors.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "factorization/row_loss.hpp"
#include "factorization/sampling_plan.hpp"
#include "kindling/message.hpp"
#include "linalg/lanes.hpp"

namespace kindling {
namespace {

/// What stays fixed while the rows of one side move. A row x scores `design.row(j) . x + shifts[j]` against row j.
struct FixedSide {
  Rows design;  ///< the other side's factors, padded, with the 1 that multiplies x's offset in column 0
  Floats shifts;
  Eigen::ArrayXf penalties;     ///< on each column of x
  Eigen::ArrayXf mean_squares;  ///< of each column of the design
};

Eigen::ArrayXf column_penalties(const FactorSettings& settings, Index width) {
  Eigen::ArrayXf penalties = Eigen::ArrayXf::Constant(width, static_cast<float>(settings.lambda));
  penalties[0] = offset_penalty;
  return penalties;
}

FixedSide fixed_side(const Factors& model, Side moving) {
  const Rows& other = moving == Side::users ? model.items : model.users;
  const Index width = rounded_up(other.cols(), 16);
  FixedSide fixed{Rows::Zero(other.rows(), width), other.col(0).array() + model.centre,
                  column_penalties(model.settings, width), Eigen::ArrayXf::Zero(width)};
  fixed.design.leftCols(other.cols()) = other;
  fixed.design.col(0).setConstant(model.settings.offsets ? 1 : 0);
  for (const auto& row : fixed.design.rowwise()) fixed.mean_squares += row.transpose().array().square();
  fixed.mean_squares /= static_cast<float>(other.rows());
  return fixed;
}

/// One row's part of the objective: loss(scores) + 1/2 sum(penalties x^2).
template <int Width>
class RowProblem {
 public:
  using Point = Lane<Width>;

  RowProblem(const Factors& model, Side side, const FixedSide& fixed, Index longest)
      : loss(model, side, longest), fixed_(fixed), penalties_(fixed.penalties), buffers_(longest, 3) {}

  void load(Index row, const RatedLine& line, const Rows& rows) {
    line_ = line;
    loss.load(row, line);
    point = Point::Zero(penalties_.size());
    std::copy_n(rows.row(row).data(), rows.cols(), point.data());
    for (Index at = 0; at < line.size(); ++at) {
      buffers_(at, 0) = total(design(at) * point) + fixed_.shifts[line.others[at]];
    }
  }

  auto scores() { return buffer(0); }
  Point gradient() { return combination(loss.slopes(scores())) + penalties_ * point; }

  /// Lowers the objective and returns the loss. It takes two preconditioned conjugate-gradient steps on the quadratic
  /// that has curvature 1 at every rating. That is PMF's own loss; for MMMF it is near, and the step is checked.
  float descend() {
    const Point inverse_diagonal = (static_cast<float>(line_.size()) * fixed_.mean_squares + penalties_).inverse();
    Point residual = -gradient();
    Point direction = inverse_diagonal * residual;
    Point step = Point::Zero(point.size());
    auto change = buffer(1);
    auto along = buffer(2);
    change.setZero();
    float progress = total(residual * direction);
    constexpr int steps = 2;
    for (int taken = 1; progress > 1e-30F; ++taken) {
      for (Index at = 0; at < line_.size(); ++at) along[at] = total(design(at) * direction);
      const float length = progress / (total(along.square()) + total(penalties_ * direction.square()));
      step += length * direction;
      change += length * along;
      if (taken == steps) break;
      residual -= length * (combination(along) + penalties_ * direction);
      const float previous = std::exchange(progress, total(inverse_diagonal * residual.square()));
      direction = inverse_diagonal * residual + progress / previous * direction;
    }
    return take_step(step);
  }

  RowLoss loss;
  Point point;

 private:
  auto design(Index at) const { return lane<Width>(fixed_.design, line_.others[at]); }
  auto buffer(Index which) { return buffers_.col(which).head(line_.size()); }

  /// The sum of weights[at] * design(at), in two halves that the processor can add at once.
  Point combination(const PerRatingView& weights) const {
    Point even = Point::Zero(point.size());
    Point odd = even;
    Index at = 0;
    for (; at + 1 < line_.size(); at += 2) {
      even += weights[at] * design(at);
      odd += weights[at + 1] * design(at + 1);
    }
    if (at < line_.size()) even += weights[at] * design(at);
    return even + odd;
  }

  /// Alternation zigzags, and overshooting each row's minimum shortens the way. A step that goes uphill is halved.
  float take_step(const Point& step) {
    const auto penalty = [&](const Point& where) { return total(penalties_ * where.square()) / 2; };
    const float loss_before = loss.value(scores());
    constexpr float over_relaxation = 1.4F;
    constexpr int most_tries = 4;
    float share = over_relaxation;
    for (int tries = 0; tries < most_tries; ++tries, share /= 2) {
      buffer(2) = scores() + share * buffer(1);
      const float loss_after = loss.value(buffer(2));
      const Point moved = point + share * step;
      if (!(loss_after + penalty(moved) <= (loss_before + penalty(point)) * (1 + 1e-6F))) continue;
      point = moved;
      return loss_after;
    }
    return loss_before;
  }

  const FixedSide& fixed_;
  Point penalties_;
  RatedLine line_;
  Eigen::ArrayXXf buffers_;
};

/// Moves a model's rows downhill, one side at a time.
class Alternation {
 public:
  explicit Alternation(Factors start) : model(std::move(start)) {}

  /// Returns the loss of all ratings afterwards.
  double improve(const Sparse& lines, Side side) {
    const FixedSide fixed = fixed_side(model, side);
    Eigen::ArrayXd losses = Eigen::ArrayXd::Zero(lines.rows());
    parallel_blocks(lines.rows(), 64, [&](Index first, Index count) {
      const Index width = fixed.design.cols();
      losses[first] = width == 16   ? improve_rows<16>(lines, side, fixed, first, count)
                      : width == 32 ? improve_rows<32>(lines, side, fixed, first, count)
                                    : improve_rows<Eigen::Dynamic>(lines, side, fixed, first, count);
    });
    return total(losses);
  }

  Factors model;

 private:
  template <int Width>
  double improve_rows(const Sparse& lines, Side side, const FixedSide& fixed, Index first, Index count) {
    Rows& rows = side == Side::users ? model.users : model.items;
    RowProblem<Width> problem(model, side, fixed, longest_line(lines, first, count));
    double loss = 0;
    for (Index row = first; row < first + count; ++row) {
      const RatedLine line = line_of(lines, row);
      if (line.size() == 0) {
        rows.row(row).setZero();
        if (side == Side::users) model.thresholds.row(row) = model.usual_thresholds;
        continue;
      }
      problem.load(row, line, rows);
      for (Index a = 0; side == Side::users && a < model.thresholds.cols(); ++a) {
        model.thresholds(row, a) = problem.loss.improve_threshold(a, problem.scores());
      }
      loss += problem.descend();
      std::copy_n(problem.point.data(), rows.cols(), rows.row(row).data());
    }
    return loss;
  }
};

double factor_penalties(const Factors& model) {
  double sum = 0;
  for (const Rows* rows : {&model.users, &model.items}) {
    const Eigen::ArrayXf penalties = column_penalties(model.settings, rows->cols());
    for (const auto& row : rows->rowwise()) sum += total(penalties * row.transpose().array().square());
  }
  for (const auto& row : model.thresholds.rowwise()) {
    sum += threshold_penalty(model.settings) * total((row.transpose() - model.usual_thresholds).cwiseAbs2());
  }
  return sum / 2;
}

/// Where a score of zero would put them: near the log odds of a rating at or below each.
Floats starting_thresholds(const RatingMatrix& ratings) {
  const Index levels = level_count(ratings.scale);
  Eigen::ArrayXd counts = Eigen::ArrayXd::Ones(levels);
  for (const float value : ratings.by_user.coeffs())
    ++counts[static_cast<Index>(level_of(value, ratings.scale, levels))];
  Floats thresholds(levels - 1);
  for (Index a = 0; a < thresholds.size(); ++a) {
    const double below = counts.head(a + 1).sum();
    thresholds[a] = 0.9F * logarithm(below / (counts.sum() - below));
  }
  return thresholds;
}

}  // namespace

Factors starting_factors(const RatingMatrix& ratings, const FactorSettings& settings) {
  const bool squared = settings.factorization == Factorization::pmf;
  const Floats thresholds = squared ? Floats() : starting_thresholds(ratings);
  Factors model{.settings = settings,
                .scale = ratings.scale,
                .centre = squared && settings.offsets ? ratings.mean : 0,
                .users = Rows::Zero(ratings.users(), settings.factors + 1),
                .items = Rows::Zero(ratings.items(), settings.factors + 1),
                .thresholds = thresholds.transpose().replicate(ratings.users(), 1),
                .usual_thresholds = thresholds};
  Random random(settings.seed);
  const double size = 0.3 * std::sqrt(squared ? ratings.spread : 1);
  for (auto row : model.users.rowwise()) {
    for (float& value : row.tail(settings.factors)) value = static_cast<float>(size * (random.uniform() - 0.5));
  }
  if (squared && !settings.offsets) {
    // Without a centre the factors have to carry the mean, and would take many passes to find it.
    const float root = std::sqrt(std::abs(ratings.mean));
    model.users.col(1).array() += root;
    model.items.col(1).setConstant(std::copysign(root, ratings.mean));
  }
  return model;
}

FactorSettings default_factor_settings(const RatingMatrix& ratings, Factorization factorization, bool offsets) {
  const double a_user = typical_length(ratings.by_user);
  const double an_item = typical_length(ratings.by_item);
  // lambda is the singular value below which a factor is dropped, and those of pure noise grow as the sum of these
  // roots. Without offsets it also pulls every rating towards zero, so there it has to stay small.
  const double lambda = offsets ? 0.45 * (std::sqrt(a_user) + std::sqrt(an_item)) : 0.02 * std::sqrt(a_user * an_item);
  const double unit = factorization == Factorization::pmf ? ratings.spread : 1.6;
  return {.factorization = factorization,
          .lambda = lambda * unit,
          .offsets = offsets,
          .passes = offsets ? factor_passes(ratings) : 20};
}

float Factors::score(Index user, Index item) const {
  return centre + users(user, 0) + items(item, 0) +
         inner_product(users.row(user).tail(settings.factors), items.row(item).tail(settings.factors));
}

double Factors::rating(float score, const Eigen::Ref<const Floats>& user_thresholds) const {
  if (user_thresholds.size() == 0) return scale.clamp(score);
  const auto passed = static_cast<double>((user_thresholds.array() < score).count());
  return scale.low + (scale.high - scale.low) * passed / static_cast<double>(user_thresholds.size());
}

Factors Factors::for_new_user(const RatedLine& ratings) const {
  const Sparse line = single_line(ratings, items.rows());
  Alternation alternation(
      {settings, scale, centre, Rows::Zero(1, users.cols()), items, usual_thresholds.transpose(), usual_thresholds});
  // With the items fixed the problem is convex, and one row's passes cost next to nothing.
  constexpr int passes = 30;
  for (int pass = 0; pass < passes; ++pass) alternation.improve(line, Side::users);
  return std::move(alternation.model);
}

Factors factorise(const RatingMatrix& ratings, const FactorSettings& settings, const Progress& progress) {
  require_memory(8.0 * static_cast<double>(ratings.users() + ratings.items()) * (settings.factors + 24),
                 "Factorising these ratings", "Use fewer " + mention("factors"));
  Alternation alternation(starting_factors(ratings, settings));
  Factors& model = alternation.model;
  for (int pass = 0; pass < settings.passes; ++pass) {
    progress.report("Factorising", static_cast<double>(pass) / settings.passes);
    alternation.improve(ratings.by_item, Side::items);
    const double loss = alternation.improve(ratings.by_user, Side::users);
    for (Index a = 0; a < model.thresholds.cols(); ++a) model.usual_thresholds[a] = average(model.thresholds.col(a));
    model.objective.push_back(loss + factor_penalties(model));
  }
  model.stop = StopReason::step_limit;
  if (const auto last = model.objective.rbegin(); settings.passes > 1)
    model.stop = at_step_limit(last[1] - last[0], negligible_rating_gain * last[0]);
  return std::move(model);
}

FactorGradient factor_gradient(const RatingMatrix& ratings, const Factors& model) {
  FactorGradient gradient{factor_penalties(model), model.users, model.items, model.thresholds};
  for (const Side side : {Side::users, Side::items}) {
    const Sparse& lines = ratings.lines(side);
    const FixedSide fixed = fixed_side(model, side);
    RowProblem<Eigen::Dynamic> problem(model, side, fixed, longest_line(lines, 0, lines.rows()));
    Rows& slopes = side == Side::users ? gradient.users : gradient.items;
    for (Index row = 0; row < lines.rows(); ++row) {
      problem.load(row, line_of(lines, row), side == Side::users ? model.users : model.items);
      slopes.row(row) = problem.gradient().head(slopes.cols());
      if (side == Side::items) continue;
      gradient.objective += problem.loss.value(problem.scores());
      for (Index a = 0; a < model.thresholds.cols(); ++a) {
        gradient.thresholds(row, a) = problem.loss.threshold_slope(a, problem.scores());
      }
    }
  }
  return gradient;
}

}  // namespace kindling
