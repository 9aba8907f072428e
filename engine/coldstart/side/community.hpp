#pragma once

#include <span>
#include <vector>

#include "core/sparse.hpp"
#include "kindling/matrix.hpp"
#include "reading/attributes.hpp"

namespace kindling {

/// What is known of some users apart from their likes. A kind that was not given has no columns.
struct SideInfo {
  std::vector<Profile> profiles{};  ///< one a user
  Sparse links{};                   ///< users x people
  Sparse tags{};                    ///< users x tags: counts

  Index users() const { return std::ssize(profiles); }
  SideInfo slice(Index first, Index count) const;
};

/// The users to learn from, each with at least one like. They are also the first of the people whom links lead to;
/// the other people have no likes.
struct Community {
  AttributeSchema schema{};
  Sparse likes{};  ///< users x items: 1 for a like
  SideInfo side{};

  bool has_attributes() const { return !schema.empty(); }
  bool has_links() const { return side.links.cols() > 0; }
  bool has_tags() const { return side.tags.cols() > 0; }
  bool has_network() const { return has_links() || has_tags(); }

  /// About how many columns of S' the attribute table fills for every user.
  Index filled_width() const;
  /// Past this, the routes that are made for sparse side information take seconds.
  bool has_wide_table() const { return filled_width() > 100; }
};

/// Some users as newcomers, and the community as it would be without them.
struct HeldOut {
  Community known;
  SideInfo side;  ///< links between two newcomers are dropped
  Sparse likes;
};

HeldOut hold_out(const Community& community, std::span<const int> users);

/// The share of users who like each item, kept off 0 and 1 by half a user.
Floats like_rates(const Sparse& likes);

}  // namespace kindling
