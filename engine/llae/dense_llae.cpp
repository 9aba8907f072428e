#include "llae/dense_llae.hpp"

#include "linalg/products.hpp"
#include "linalg/symmetric_eigen.hpp"

namespace kindling {

DenseLlae::DenseLlae(const LlaeMoments& moments) {
  SymmetricEigen attributes = positive_eigen(moments.ss);
  SymmetricEigen items = symmetric_eigen(moments.xcxc);
  attribute_basis_ = std::move(attributes.vectors);
  item_basis_ = std::move(items.vectors);
  diagonal_ = {.ss = attributes.values,
               .xcxc = items.values.cwiseMax(0),
               .sx = product(column_products(attribute_basis_, moments.sx), item_basis_),
               .sxc = product(column_products(attribute_basis_, moments.sxc), item_basis_),
               .xx = moments.xx};
}

LlaeSolution DenseLlae::solve(const LlaeSettings& settings, const Stopping& stopping, const Progress& progress) const {
  LlaeSolution solution = solve_llae(diagonal_, settings, stopping, progress);
  solution.weights = product(attribute_basis_, row_products(solution.weights, item_basis_));
  return solution;
}

}  // namespace kindling
