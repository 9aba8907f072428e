#include "data/canonical_ratings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "data/id_order.hpp"
#include "data/levels.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

/// Renumbers one side of `entries`, and leaves in `ids` only those with a rating.
CanonicalIds renumber_side(IdMap& ids, std::vector<Rating>& entries, int Rating::* side) {
  std::vector<char> is_rated(static_cast<std::size_t>(ids.size()));
  for (const Rating& rating : entries) is_rated[rating.*side] = 1;
  std::vector<int> order = canonical_order(ids);
  std::stable_partition(order.begin(), order.end(), [&](int number) { return is_rated[number] != 0; });

  CanonicalIds canonical{{}, std::vector<int>(order.size())};
  IdMap rated;
  for (const int number : order) {
    canonical.as_listed[number] = canonical.all.add(ids[number]);
    if (is_rated[number] != 0) rated.add(ids[number]);
  }
  for (Rating& rating : entries) rating.*side = canonical.as_listed[rating.*side];
  ids = std::move(rated);
  return canonical;
}

/// What a reader does to a file's ratings.
void settle(Ratings& ratings) {
  const auto require = [&](bool holds, const std::string& otherwise) {
    if (!holds) throw DataError({ratings.name}, otherwise);
  };
  require(!ratings.entries.empty(), "There is not one rating.");
  for (const auto& [user, item, value] : ratings.entries) {
    const bool known = user >= 0 && user < ratings.users.size() && item >= 0 && item < ratings.items.size();
    if (!known || !std::isfinite(value))
      require(false, known ? "A rating is not a finite number." : "A rating is of no user or no item.");
  }
  merge_repeats(ratings, false);
  const RatingScale found = scale_of(Levels(ratings.entries).values);
  require_resolution(found, ratings.name);
  RatingScale& scale = ratings.scale;
  if (scale.high <= scale.low) scale = found;
  if (scale.step <= 0) scale.step = found.step;
  require(found.low >= scale.low && found.high <= scale.high,
          format("The ratings run from {} to {}, beyond their scale of {} to {}.", found.low, found.high, scale.low,
                 scale.high));
}

/// Any model would predict equal ratings without error.
void require_different(const Ratings& ratings) {
  const float first = ratings.entries.front().value;
  if (std::ranges::any_of(ratings.entries, [&](const Rating& entry) { return entry.value != first; })) return;
  throw DataError({ratings.name},
                  format("Every rating is {}, and a fit needs at least two different ratings. If the rows "
                         "are likes or purchases, give them to 'fit coldstart' as {}.",
                         first, mention("interactions")));
}

}  // namespace

CanonicalRatings canonical_ratings(Ratings given) {
  if (!given.checked) settle(given);
  require_different(given);
  CanonicalIds users = renumber_side(given.users, given.entries, &Rating::user);
  CanonicalIds items = renumber_side(given.items, given.entries, &Rating::item);
  return {std::move(given), std::move(users), std::move(items)};
}

}  // namespace kindling
