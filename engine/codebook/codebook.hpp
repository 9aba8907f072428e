#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "factorization/factors.hpp"

namespace kindling {

/// The cluster-level rating pattern of one clustering of a source. Clusters are numbered from the lowest ratings up.
struct Codebook {
  Rows ratings;    ///< user clusters x item clusters: the paper's C = P Q', on the source's scale
  Rows means;      ///< the same cells for soft transfer, in standard deviations from the source's mean
  Rows variances;  ///< in those units, of a cell's ratings once each user's and item's offset is taken out
  Floats user_shares;
  Floats item_shares;
  RatingScale scale;
  int people = 0;        ///< how many users the shares are of
  std::string origin{};  ///< the source's `fingerprint`; empty in files of format version 1

  /// `ratings` with the ends of the source's scale moved to those of `target`.
  Rows on_scale(const RatingScale& target) const;
};

/// The cluster of each user and item; -1 for those with no ratings.
struct Memberships {
  std::vector<int> users;
  std::vector<int> items;
};

struct CodebookShape {
  int user_clusters = 0;
  int item_clusters = 0;

  auto operator<=>(const CodebookShape&) const = default;
};

inline CodebookShape within(CodebookShape shape, CodebookShape largest) {
  return {std::min(shape.user_clusters, largest.user_clusters), std::min(shape.item_clusters, largest.item_clusters)};
}

/// `memberships` with the clusters numbered from the lowest mean rating up.
Memberships sorted_by_rating(Memberships memberships, const RatingMatrix& source, CodebookShape shape);

struct Offsets;

Codebook build_codebook(const RatingMatrix& source, const Factors& factors, const Offsets& offsets,
                        const Memberships& memberships, CodebookShape shape);

/// The control: the same cells in random places.
Codebook shuffled(const Codebook& codebook, Random random);

}  // namespace kindling
