#include "llae/few_users_llae.hpp"

#include <array>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "kindling/message.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/leading_eigen.hpp"
#include "linalg/products.hpp"
#include "linalg/symmetric_eigen.hpp"

// The minimum-norm W of Eq. 13 lies in the span of the users' attributes and of their likes, so
//
//     W = S (M X' + N Xc')
//
// for n x n matrices M and N. With lambda = 0 and rank 0 this is kernel ridge regression: M = (S'S + beta I)^-1, N = 0.

namespace kindling {
namespace {

/// Of the norm of S'S. With a smaller shift, its inverse in single precision is mostly rounding.
constexpr double least_shift_share = 1e-4;

void require_user_squares(const LlaeData& data, double bytes_a_pair) {
  const auto users = static_cast<double>(data.s.rows());
  require_memory(bytes_a_pair * users * users, "LLAE",
                 "Use " + mention("lambda", "0") + " with a beta above 0, or fewer users.");
}

Matrix scaled_vectors(const SymmetricEigen& eigen, double power) {
  return eigen.vectors * eigen.values.array().pow(power).matrix().asDiagonal();
}

/// Collects W = S * (sum of mix * likes') as chains. The likes' means are all that is dense, so they go into a thin
/// term.
class UserMixes {
 public:
  explicit UserMixes(const LlaeData& data) : data_(data), thin_(data.s.rows(), 0), across_(0, data.x.cols()) {
    weights_.intercept = data.x.mean();
  }

  /// `mix` is n x n.
  void add(Rows mix, const Centred& likes) {
    add_thin(-mix.rowwise().sum(), likes.mean().transpose());
    add_chain(std::move(mix), likes.by_row());
  }

  /// n x r times r x d.
  void add_thin(const Rows& thin, const Rows& across) {
    thin_.conservativeResize(Eigen::NoChange, thin_.cols() + thin.cols());
    thin_.rightCols(thin.cols()) = thin;
    across_.conservativeResize(across_.rows() + across.rows(), Eigen::NoChange);
    across_.bottomRows(across.rows()) = across;
  }

  Weights finish() {
    add_chain(std::move(thin_), std::move(across_));
    return std::move(weights_);
  }

 private:
  void add_chain(Rows mix, Factor last) {
    Chain& chain = weights_.terms.emplace_back();
    chain.emplace_back(data_.s.by_column());
    chain.emplace_back(std::move(mix));
    chain.push_back(std::move(last));
  }

  const LlaeData& data_;
  Weights weights_;
  Rows thin_;
  Rows across_;
};

}  // namespace

FewUsersLlae::FewUsersLlae(const LlaeData& data) : data_(&data) {
  require_user_squares(data, 48);
  kernel_ = dense_product(data.s.by_row(), data.s.by_column());
  like_gram_ = row_products(data.x, data.x).transpose().cast<float>();
  least_shift_ = least_shift_share * kernel_.norm();
}

bool FewUsersLlae::is_quick(const LlaeSettings& settings) const {
  const double least = settings.rank > 0 ? settings.ridge : settings.ridge + settings.beta;
  return settings.lambda == 0 && least > least_shift_;
}

/// (S'S + shift I)^-1
std::shared_ptr<const Rows> FewUsersLlae::inverse(double shift) {
  return inverses_.get(shift, [&] { return shifted_inverse(kernel_, shift); });
}

/// With lambda = 0 the alternation has a closed form. W is the ridge regression with the light penalty along some item
/// directions V and with the full one along the rest, and the best V are those along which the light one gains most.
LinearFit FewUsersLlae::solve_without_encoder(const LlaeSettings& settings, const Stopping& stopping,
                                              const Progress& progress) {
  const Centred& x = data_->x;
  const double full_shift = settings.ridge + settings.beta;
  const auto full = inverse(full_shift);
  UserMixes mixes(*data_);
  mixes.add(*full, x);
  std::vector<double> objective{full_shift * sum_of_products(*full, like_gram_)};
  StopReason stop = StopReason::converged;
  if (settings.rank > 0 && settings.beta > 0) {
    const auto light = inverse(settings.ridge);
    const Rows gain = static_cast<float>(full_shift) * *full - static_cast<float>(settings.ridge) * *light;
    const auto apply = [&](const Rows& block) {
      progress.report("Solving LLAE", 0.5);
      return x.transposed_times(product(gain, x.times(block)));
    };
    const LeadingEigen leading = leading_eigen(apply, x.cols(), settings.rank, stopping);
    const Rows along = x.times(leading.vectors);
    mixes.add_thin(product(*light, along) - product(*full, along), leading.vectors.transpose());
    objective.push_back(objective.back() - leading.values.sum());
    stop = leading.stop;
  }
  return {.weights = mixes.finish(), .objective = std::move(objective), .stop = stop};
}

FewUsersLlae::Bases FewUsersLlae::find_bases() const {
  require_user_squares(*data_, 240);
  constexpr double noise = 1e-8;
  const std::array sides{&data_->s, &data_->xc};
  std::array<SymmetricEigen, 2> ranges;
  parallel_for(2, [&](Index side) { ranges[side] = positive_eigen(row_products(*sides[side], *sides[side]), noise); });
  const auto& [attributes, corrupted] = ranges;

  // Corruption leaves a part of X outside the range of Xc. There Xc Xc' is zero, and C is not.
  const Matrix to_corrupted = scaled_vectors(corrupted, -0.5);
  const Matrix within = product(row_products(data_->x, data_->xc), to_corrupted);
  SymmetricEigen rest = symmetric_eigen(row_products(data_->x, data_->x) - row_products(within, within));
  const Index outside = (rest.values.array() > noise * data_->xx()).count();
  rest = {.values = rest.values.head(outside), .vectors = rest.vectors.leftCols(outside)};

  const Matrix s = scaled_vectors(attributes, 0.5);
  const Index inside = corrupted.values.size();
  DiagonalLlae diagonal{.ss = attributes.values,
                        .xcxc = Vector::Zero(inside + outside),
                        .sx = Matrix(s.cols(), inside + outside),
                        .sxc = Matrix::Zero(s.cols(), inside + outside),
                        .xx = data_->xx()};
  diagonal.xcxc.head(inside) = corrupted.values;
  diagonal.sx.leftCols(inside) = column_products(s, within);
  diagonal.sx.rightCols(outside) = column_products(s, scaled_vectors(rest, 0.5));
  diagonal.sxc.leftCols(inside) = column_products(s, scaled_vectors(corrupted, 0.5));
  return {.diagonal = std::move(diagonal),
          .to_attributes = scaled_vectors(attributes, -0.5),
          .to_corrupted = to_corrupted,
          .to_rest = scaled_vectors(rest, -0.5),
          .overlap = row_products(within, to_corrupted)};
}

LinearFit FewUsersLlae::solve(const LlaeSettings& settings, const Stopping& stopping, const Progress& progress) {
  progress.report("Solving LLAE", 0);
  if (is_quick(settings)) return solve_without_encoder(settings, stopping, progress);
  if (!bases_) bases_ = find_bases();
  LlaeSolution solution = solve_llae(bases_->diagonal, settings, stopping, progress.part(0.5, 1));
  const Matrix by_user = product(bases_->to_attributes, solution.weights);
  const Matrix of_likes = row_products(by_user.rightCols(bases_->to_rest.cols()), bases_->to_rest);
  const Matrix of_corrupted = row_products(by_user.leftCols(bases_->to_corrupted.cols()), bases_->to_corrupted) -
                              product(of_likes, bases_->overlap);
  UserMixes mixes(*data_);
  mixes.add(of_likes.cast<float>(), data_->x);
  mixes.add(of_corrupted.cast<float>(), data_->xc);
  return {.weights = mixes.finish(), .objective = std::move(solution.objective), .stop = solution.stop};
}

}  // namespace kindling
