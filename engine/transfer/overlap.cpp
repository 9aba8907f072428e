#include "transfer/overlap.hpp"

#include <algorithm>

namespace kindling {
namespace {

/// Where the matrix stores this rating, if it has it.
std::optional<Index> place_of(const RatingMatrix& ratings, int user, int item) {
  const std::span<const int> items = line_of(ratings.by_user, user).others;
  const auto found = std::lower_bound(items.begin(), items.end(), item);
  if (found == items.end() || *found != item) return std::nullopt;
  return &*found - ratings.by_user.innerIndexPtr();
}

std::vector<int> indices_in(const IdMap& other, const IdMap& ids) {
  std::vector<int> indices(static_cast<std::size_t>(ids.size()));
  for (int at = 0; at < ids.size(); ++at) indices[at] = other.find(ids[at]).value_or(-1);
  return indices;
}

}  // namespace

Overlap find_overlap(const RatingMatrix& source, const Ratings& source_ids, const Ratings& target) {
  const std::vector<int> users = indices_in(source_ids.users, target.users);
  const std::vector<int> items = indices_in(source_ids.items, target.items);
  Overlap overlap;
  std::size_t in_both = 0;
  for (const Rating& rating : target.entries) {
    const Rating twin{users[rating.user], items[rating.item], rating.value};
    const auto place = twin.user < 0 ? std::nullopt : place_of(source, twin.user, twin.item);
    if (!place) continue;
    ++in_both;
    if (source.by_user.valuePtr()[*place] == rating.value) overlap.push_back({twin, rating});
  }
  // Taking chance for a copy costs only time.
  if (overlap.size() < 10 || 2 * overlap.size() <= in_both) overlap.clear();
  return overlap;
}

std::optional<RatingMatrix> without_held_out(const RatingMatrix& source, const Overlap& overlap,
                                             const RatingMatrix& train) {
  std::vector<Rating> entries;
  for (const auto& [in_source, in_target] : overlap) {
    if (place_of(train, in_target.user, in_target.item)) continue;
    if (entries.empty()) entries = entries_of(source);
    if (const auto place = place_of(source, in_source.user, in_source.item)) entries[*place].user = -1;
  }
  if (entries.empty()) return std::nullopt;
  std::erase_if(entries, [](const Rating& rating) { return rating.user < 0; });
  return entries.empty() ? train : rating_matrix(entries, source.users(), source.items(), source.scale);
}

}  // namespace kindling
