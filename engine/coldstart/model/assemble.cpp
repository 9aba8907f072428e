#include "coldstart/model/assemble.hpp"

#include <algorithm>

#include "coldstart/model/side_inputs.hpp"
#include "core/text.hpp"
#include "data/id_order.hpp"
#include "data/matching.hpp"
#include "kindling/error.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// Gives a row to each user with a like.
LikingUsers number_liking_users(const Pairs& likes, Notes& notes) {
  LikingUsers users{{likes.left, likes.name}, std::vector<int>(likes.left.ids().size(), -1)};
  for (const Pair& like : likes.entries) users.row_of[like.left] = 0;
  for (const int user : canonical_order(likes.left)) {
    if (users.row_of[user] == 0) users.row_of[user] = users.count++;
  }
  if (users.count < likes.left.size())
    notes.add(format("{}: left out {} with no like.", likes.name, counted(likes.left.size() - users.count, "user")));
  return users;
}

}  // namespace

void require_side_information(bool given, ColdStartMethod method) {
  if (given || method == ColdStartMethod::popularity) return;
  throw UsageError(format("Cold start needs something to know users by. Give {}, {} or {}.", mention("attributes"),
                          mention("links"), mention("tags")));
}

ColdStartData assemble(const Likes& likes, SideInformation side, const ColdStartPlan& plan, Notes& notes) {
  require_side_information(side.attributes || side.links || side.tags, plan.method);
  LikingUsers users = number_liking_users(likes.pairs, notes);
  users.hide_rare_values = plan.hides_rare_values(users.count);
  ColdStartData data;
  data.names.items = likes.pairs.right;
  const std::vector<int> columns = put_in_canonical_order(data.names.items);
  std::vector<Placed> entries;
  entries.reserve(likes.pairs.entries.size());
  for (const Pair& like : likes.pairs.entries) entries.push_back({users.row_of[like.left], columns[like.right]});

  Community& community = data.community;
  community.likes = placed_matrix(users.count, data.names.items.size(), entries, false);
  community.side = {std::vector<Profile>(users.count), Sparse(users.count, 0), Sparse(users.count, 0)};
  if (side.attributes) add_attributes(std::move(*side.attributes), users, data, notes);
  if (side.links) add_links(std::move(*side.links), users, data, notes);
  if (side.tags) add_tags(*side.tags, users, data, notes);
  if (!community.has_attributes() && !community.has_network() && plan.method != ColdStartMethod::popularity)
    notes.add("No side information is left, so every user gets the most popular items.");
  data.names.titles = titles_of(side.titles, data.names.items, notes);
  return data;
}

ColdStartCounts counts_of(const ColdStartData& data) {
  const Community& community = data.community;
  // A link between two users with likes has an entry in each one's row.
  const Sparse& links = community.side.links;
  const auto twice = std::count_if(links.innerIndexPtr(), links.innerIndexPtr() + links.nonZeros(),
                                   [&](int person) { return person < links.rows(); });
  return {.users = community.likes.rows(),
          .items = community.likes.cols(),
          .likes = community.likes.nonZeros(),
          .attributes = std::ssize(community.schema),
          .links = links.nonZeros() - (twice / 2),
          .tags = data.names.tags.size()};
}

}  // namespace kindling
