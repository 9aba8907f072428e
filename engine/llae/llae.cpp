#include "llae/llae.hpp"

#include <utility>

#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// Up to this many attributes and items, diagonalising both sides takes no noticeable time.
constexpr Index most_dense_side = 128;
/// The one-sided routes solve a sparse system for each row of the small side. Past the first number another route is
/// quicker where there is one, and past the second they take too long.
constexpr Index most_quick_side = 256;
constexpr Index most_small_side = 512;
/// Beyond this, the users' n x n matrices take too long to factorise.
constexpr Index most_few_users = 2400;

/// Enough to tell which of two settings ranks better.
constexpr Stopping rough_stopping{.most_passes = 6, .tolerance = 3e-3};
/// With this many entries in S the last digits of the objective change no ranking, and each pass takes seconds.
constexpr Index huge_entries = 2'000'000;
constexpr Stopping huge_stopping{.most_passes = 10, .tolerance = 3e-4};

}  // namespace

Index leading_item_directions(int rank) { return std::max(128, 2 * rank); }

Route pick_route(Index users, Index attributes, Index items, bool with_neighbours) {
  const Index small_side = std::min(attributes, items);
  if (std::max(attributes, items) <= most_dense_side) return Route::dense;
  if (small_side > most_quick_side && with_neighbours) return Route::leading_items;
  if (small_side > most_quick_side && users <= most_few_users) return Route::few_users;
  if (small_side > most_small_side) return Route::leading_items;
  return attributes <= items ? Route::few_attributes : Route::few_items;
}

Sparse corrupted(const Sparse& likes, double share, Random random) {
  return sparse_rows(likes.rows(), likes.cols(), [&](Index user, const auto& add) {
    for (Sparse::InnerIterator like(likes, user); like; ++like) {
      if (random.uniform() >= share) add(like.index(), like.value());
    }
  });
}

FewUsersLlae& Llae::few_users() { return few_users_ ? *few_users_ : few_users_.emplace(data_); }

LinearFit Llae::solve(const LlaeSettings& settings, Effort effort, const Progress& progress) {
  const Index users = data_.s.rows();
  Route route = pick_route(users, data_.s.cols(), data_.x.cols(), with_neighbours_);
  if (route == Route::few_users && effort != Effort::final &&
      (effort == Effort::sketch || !few_users().is_quick(settings))) {
    route = Route::leading_items;
  }
  const Stopping final_stopping = data_.s.by_row().nonZeros() > huge_entries ? huge_stopping : Stopping{};
  return solve_by(route, settings, effort == Effort::final ? final_stopping : rough_stopping, progress);
}

LinearFit Llae::solve_by(Route route, const LlaeSettings& settings, const Stopping& stopping,
                         const Progress& progress) {
  switch (route) {
    case Route::few_attributes:
      if (!few_attributes_) few_attributes_ = OneSidedLlae::few_attributes(data_);
      return few_attributes_->solve(settings, stopping, progress);
    case Route::few_items:
      if (!few_items_) few_items_ = OneSidedLlae::few_items(data_);
      return few_items_->solve(settings, stopping, progress);
    case Route::leading_items:
      if (const Index wanted = leading_item_directions(settings.rank); std::exchange(directions_, wanted) != wanted) {
        leading_items_ = OneSidedLlae::leading_items(data_, wanted);
      }
      return leading_items_->solve(settings, stopping, progress);
    case Route::few_users:
      return few_users().solve(settings, stopping, progress);
    case Route::dense:
      break;
  }
  if (!dense_) {
    dense_.emplace(LlaeMoments{.ss = column_products(data_.s, data_.s),
                               .sx = column_products(data_.s, data_.x),
                               .sxc = column_products(data_.s, data_.xc),
                               .xcxc = column_products(data_.xc, data_.xc),
                               .xx = data_.xx()});
  }
  LlaeSolution solution = dense_->solve(settings, stopping, progress);
  return {.weights = chained(data_.x.mean(), Rows(solution.weights.cast<float>())),
          .objective = std::move(solution.objective),
          .stop = solution.stop};
}

}  // namespace kindling
