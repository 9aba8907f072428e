#include "codebook/sharing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.hpp"
#include "kindling/error.hpp"
#include "linalg/reproducible.hpp"

namespace kindling {
namespace {

long smallest_cluster(const Codebook& codebook) {
  return std::lround(static_cast<double>(codebook.user_shares.minCoeff()) * codebook.people);
}

Index most_alike(const Codebook& codebook, Index cluster) {
  std::vector<float> distances;
  for (const auto& other : codebook.means.rowwise())
    distances.push_back(
        inner_product((other - codebook.means.row(cluster)).cwiseAbs2().transpose(), codebook.item_shares));
  distances[cluster] = HUGE_VALF;
  return std::ranges::min_element(distances) - distances.begin();
}

void join_smallest_cluster(Codebook& codebook) {
  Floats& shares = codebook.user_shares;
  const Index small = std::ranges::min_element(shares) - shares.begin();
  const Index joined = most_alike(codebook, small);
  const float weight = shares[small] / (shares[small] + shares[joined]);
  shares[joined] += shares[small];

  std::vector<Index> kept(static_cast<std::size_t>(shares.size()));
  std::iota(kept.begin(), kept.end(), 0);
  kept.erase(kept.begin() + small);
  shares = Floats(shares(kept));
  for (Rows* cells : {&codebook.ratings, &codebook.means, &codebook.variances}) {
    cells->row(joined) += weight * (cells->row(small) - cells->row(joined));
    *cells = Rows((*cells)(kept, Eigen::placeholders::all));
  }
}

}  // namespace

std::vector<Codebook> for_sharing(std::vector<Codebook> codebooks) {
  if (codebooks.front().people < fewest_people_a_shared_cluster) {
    throw DataError(
        format("A codebook is made to be shared, so it needs a source of at least {} users. This one may "
               "describe as few as {}.",
               fewest_people_a_shared_cluster, codebooks.front().people));
  }
  const auto is_too_small = [](const Codebook& codebook) {
    return codebook.user_shares.size() > 1 && smallest_cluster(codebook) < fewest_people_a_shared_cluster;
  };
  while (std::ranges::any_of(codebooks, is_too_small)) std::ranges::for_each(codebooks, join_smallest_cluster);
  return codebooks;
}

int people_behind(const std::vector<Codebook>& codebooks, int at_least) {
  // Beyond this many, single precision no longer shows whether a share is a whole number of people.
  constexpr int most_countable = 100'000;
  constexpr double rounding = 1e-6;
  const auto shares_out = [&](int people) {
    return std::ranges::all_of(codebooks, [&](const Codebook& codebook) {
      return std::ranges::all_of(codebook.user_shares, [&](double share) {
        return std::abs(std::remainder(share * people, 1)) <= rounding * share * people;
      });
    });
  };
  int people = at_least;
  while (people < most_countable && !shares_out(people)) ++people;
  return people;
}

}  // namespace kindling
