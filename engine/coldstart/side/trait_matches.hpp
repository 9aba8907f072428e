#pragma once

#include <span>
#include <vector>

#include "core/sparse.hpp"
#include "kindling/matrix.hpp"

namespace kindling {

/// The item whose likers some trait's holders come closest to being.
struct TraitMatch {
  int item = -1;         ///< -1 where none comes close
  int shared = 0;        ///< users with both the trait and the like
  double surprisal = 0;  ///< -log of the chance of so close a match with any item, were the trait dealt at random
  bool exact = false;    ///< the holders are the likers, give or take a slip
  bool sole = false;     ///< no other item comes near, as several would for a group with a taste of its own
};

/// Users with the same value of an attribute.
using Level = std::vector<int>;

/// Compares traits with the likers of every item. Borrows the likes, and serves one thread at a time.
class TraitMatcher {
 public:
  explicit TraitMatcher(const Sparse& likes);

  /// A tag matches if nearly all its `holders` like the item, as in a part of the likes; or if all the likers hold
  /// it, as in the likes with the low ratings.
  TraitMatch match_tag(std::span<const int> holders);

  /// An attribute matches if its value tells the likers from the others: by a threshold on `rising` levels, or by any
  /// choice among a few levels.
  TraitMatch match_threshold(std::span<const Level> rising);
  TraitMatch match_choices(std::span<const Level> levels);

 private:
  /// Adds the users' likes to `counts_`.
  void tally(std::span<const int> users);
  /// Returns `counts_`, and starts afresh.
  std::vector<int> take_counts();
  std::vector<int> likers_among(std::span<const Level> levels);

  /// Keeps the overlap as a candidate if it is close. `likers` are those who could have had the trait.
  void offer_split(int item, int holders, int shared, int likers);
  void keep(int item, int holders, int shared, int likers);
  /// The best candidate, when each item had `tries` chances. Starts afresh.
  TraitMatch best_match(double tries);

  /// The same for an attribute. It is a group's, and not `sole`, if the users whom it marks as likers have several
  /// other items to themselves.
  TraitMatch best_split(std::span<const Level> levels, double tries);

  double surprisal_of(int item, int holders, int shared) const;
  /// How far `part` of `whole` goes from the share that `others` have among all users towards all of it.
  double excess(int part, int whole, int others) const;

  const Sparse* likes_;
  std::vector<int> likers_;  ///< by item
  std::vector<double> log_factorials_;
  std::vector<int> counts_;   ///< by item
  std::vector<int> counted_;  ///< the items whose count is not 0
  std::vector<TraitMatch> candidates_;
};

/// A match that chance gives to one trait in twenty.
inline constexpr double telling_surprisal = 3;

}  // namespace kindling
