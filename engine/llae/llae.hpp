#pragma once

#include <optional>

#include "core/random.hpp"
#include "llae/dense_llae.hpp"
#include "llae/few_users_llae.hpp"
#include "llae/one_sided_llae.hpp"

namespace kindling {

/// All but the last reach the same W.
enum class Route : std::uint8_t { dense, few_attributes, few_items, few_users, leading_items };

/// The item directions that `Route::leading_items` keeps.
Index leading_item_directions(int rank);

/// The quickest route for a shape. None forms a large dense square. A model `with_neighbours` learns of rare items from
/// their likes, and ranks better if W keeps to the leading directions even where the exact W is within reach.
Route pick_route(Index users, Index attributes, Index items, bool with_neighbours = false);

/// `likes` with each entry zeroed with probability `share`.
Sparse corrupted(const Sparse& likes, double share, Random random);

/// LLAE on sparse data of any shape. It keeps what one solve can pass to the next, so it serves one thread at a time.
class Llae {
 public:
  explicit Llae(LlaeData data, bool with_neighbours = false)
      : data_(std::move(data)), with_neighbours_(with_neighbours) {}
  Llae(const Llae&) = delete;  // The routes borrow its data.
  Llae& operator=(const Llae&) = delete;

  LinearFit solve(const LlaeSettings& settings, Effort effort, const Progress& progress);
  LinearFit solve_by(Route route, const LlaeSettings& settings, const Stopping& stopping,
                     const Progress& progress = {});

 private:
  FewUsersLlae& few_users();

  LlaeData data_;
  bool with_neighbours_;
  std::optional<DenseLlae> dense_;
  std::optional<OneSidedLlae> few_attributes_;
  std::optional<OneSidedLlae> few_items_;
  std::optional<OneSidedLlae> leading_items_;
  Index directions_ = 0;
  std::optional<FewUsersLlae> few_users_;
};

}  // namespace kindling
