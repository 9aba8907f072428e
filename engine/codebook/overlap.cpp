#include "codebook/overlap.hpp"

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
  for (int at = 0; at < ids.size(); ++at) {
    // pandas writes 160 as 160.0 once a column has had a blank.
    const std::string& id = ids[at];
    const std::string respelled = id.ends_with(".0") ? id.substr(0, id.size() - 2) : id + ".0";
    indices[at] = other.find(id).value_or(other.find(respelled).value_or(-1));
  }
  return indices;
}

/// Whether the two files' ratings are correlated by a half or more, as they still are on another scale.
bool go_together(const Overlap& overlap) {
  const auto count = static_cast<double>(overlap.size());
  double source_mean = 0;
  double target_mean = 0;
  for (const auto& [in_source, in_target] : overlap) {
    source_mean += in_source.value / count;
    target_mean += in_target.value / count;
  }
  double both = 0;
  double source_squares = 0;
  double target_squares = 0;
  for (const auto& [in_source, in_target] : overlap) {
    const double first = in_source.value - source_mean;
    const double second = in_target.value - target_mean;
    both += first * second;
    source_squares += first * first;
    target_squares += second * second;
  }
  return 4 * both * both >= source_squares * target_squares;
}

}  // namespace

Overlap find_overlap(const RatingMatrix& source, const Ratings& source_ids, const Ratings& target) {
  const std::vector<int> users = indices_in(source_ids.users, target.users);
  const std::vector<int> items = indices_in(source_ids.items, target.items);
  Overlap overlap;
  for (const Rating& rating : target.entries) {
    const int user = users[rating.user];
    const int item = items[rating.item];
    if (const auto place = user < 0 ? std::nullopt : place_of(source, user, item)) {
      overlap.push_back({{user, item, source.by_user.valuePtr()[*place]}, rating});
    }
  }
  // Taking chance for a copy costs only time.
  return overlap.size() >= 10 && go_together(overlap) ? overlap : Overlap();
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
