#pragma once

#include <optional>

#include "coldstart/dense_llae.hpp"
#include "coldstart/few_users_llae.hpp"
#include "coldstart/one_sided_llae.hpp"
#include "coldstart/solver.hpp"
#include "core/random.hpp"

namespace kindling {

/// All but the last reach the same W.
enum class Route : std::uint8_t { dense, few_attributes, few_items, few_users, leading_items };

/// The item directions that `Route::leading_items` keeps.
inline constexpr Index leading_item_directions = 128;

/// The quickest route for a shape. None forms a large dense square.
Route pick_route(Index users, Index attributes, Index items);

/// `likes` with each entry zeroed with probability `share`.
Sparse corrupted(const Sparse& likes, double share, Random random);

/// LLAE on sparse data of any shape.
class Llae final : public Solver {
 public:
  explicit Llae(LlaeData data) : data_(std::move(data)) {}

  LinearFit solve(const LlaeSettings& settings, Effort effort, const Progress& progress) override;
  LinearFit solve_by(Route route, const LlaeSettings& settings, const Stopping& stopping,
                     const Progress& progress = {});

 private:
  FewUsersLlae& few_users();

  LlaeData data_;
  std::optional<DenseLlae> dense_;
  std::optional<OneSidedLlae> few_attributes_;
  std::optional<OneSidedLlae> few_items_;
  std::optional<OneSidedLlae> leading_items_;
  std::optional<FewUsersLlae> few_users_;
};

}  // namespace kindling
