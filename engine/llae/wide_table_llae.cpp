#include "llae/wide_table_llae.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/leading_eigen.hpp"
#include "linalg/products.hpp"
#include "linalg/sparse_products.hpp"
#include "linalg/sparse_rows.hpp"

// W is the ridge regression with the light penalty along some item directions and the full one along the rest, and
// the best directions are those along which the light one gains most. With C = SX', a ridge regression is
// (SS' + shift I)^-1 C, or by users S (S'S + shift I)^-1 X'.

namespace kindling {
namespace {

/// With fewer entries filled, sparse products are the quicker.
constexpr double least_filled_share = 0.1;
/// Of the Gram matrix, and of each of the solutions that a search keeps: 200 MB.
constexpr double most_dense_entries = 5e7;
/// Of the Gram matrix's trace. Rounding moves its eigenvalues by less.
constexpr double gram_rounding = 1e-7;
/// Enough to tell which of two settings ranks better.
constexpr Stopping search_stopping{.most_passes = 6, .tolerance = 1e-3};

}  // namespace

bool WideTableLlae::suits(const Sparse& attributes, const Sparse& likes) {
  const auto users = static_cast<double>(attributes.rows());
  const auto width = static_cast<double>(attributes.cols());
  const double side = std::min(users, width);
  return static_cast<double>(attributes.nonZeros()) >= least_filled_share * users * width &&
         std::max(side * side, width * static_cast<double>(likes.cols())) <= most_dense_entries;
}

WideTableLlae::WideTableLlae(const Sparse& attributes, const Sparse& likes)
    : by_users_(attributes.rows() < attributes.cols()),
      mean_(column_sizes(likes) / static_cast<float>(likes.rows())),
      xx_(static_cast<double>(likes.rows()) * mean_.dot(Floats(1 - mean_.array()))) {
  const auto side = static_cast<double>(std::min(attributes.rows(), attributes.cols()));
  require_memory((8.0 * static_cast<double>(attributes.rows()) * static_cast<double>(attributes.cols())) +
                     (side * ((12 * side) + (36.0 * static_cast<double>(likes.cols())))),
                 "LLAE", "Leave out some columns or rare items.");
  const Rows s(attributes);
  if (by_users_) {
    gram_ = row_products(s, s);
    right_ = Rows(likes).rowwise() - mean_.transpose();
    turned_ = s.transpose();
  } else {
    gram_ = column_products(s, s).cast<float>();
    right_ = product(transposed(likes), s).transpose();
    right_.noalias() -= Floats(s.colwise().sum().transpose()) * mean_.transpose();
  }
  least_ridge_ = gram_rounding * gram_.trace();
}

LinearFit WideTableLlae::solve(const LlaeSettings& settings, Effort effort, const Progress& progress) {
  const auto ridge = [&](double shift) {
    progress.report("Solving LLAE", 0);
    return ridges_.get(shift, [&] { return shifted_solve(gram_, shift, right_); });
  };
  const double full_shift = settings.ridge + settings.beta;
  Rows solution = *ridge(full_shift);
  const double overlap = sum_of_products(right_, solution);
  double objective = by_users_ ? full_shift * overlap : xx_ - overlap;

  StopReason stop = StopReason::converged;
  if (settings.beta > 0 && settings.rank > 0) {
    const auto light = ridge(settings.ridge);
    const Rows difference = *light - solution;
    // The light penalty gains right' * gained. By users that takes a product with S'S, which the two systems give.
    const Rows gained = by_users_ ? Rows(full_shift * solution - settings.ridge * *light) : difference;
    const auto gains = [&](const Rows& block) -> Rows {
      return column_products(right_, product(gained, block)).cast<float>();
    };
    const Stopping stopping = effort == Effort::final ? Stopping{} : search_stopping;
    const LeadingEigen spared =
        leading_eigen(gains, right_.cols(), std::min<Index>(settings.rank, right_.cols()), stopping);
    if (spared.values.size() > 0) solution += row_products(product(difference, spared.vectors), spared.vectors);
    objective -= spared.values.sum();
    stop = spared.stop;
  }
  return {.weights = chained(mean_, by_users_ ? product(turned_, solution) : std::move(solution)),
          .objective = {objective},
          .stop = stop};
}

}  // namespace kindling
