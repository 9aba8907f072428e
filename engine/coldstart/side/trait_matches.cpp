#include "coldstart/side/trait_matches.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kindling {
namespace {

/// A copy may be older than the likes, or have slips.
constexpr double close_share = 0.9;
constexpr double exact_share = 0.95;
/// Real traits often cover most of an item's likers, so covering them counts only if next to none is missed, and if
/// they are a good part of the holders.
constexpr double covering_share = 0.98;
constexpr double least_liking_share = 0.2;
/// Of the surprisal of all a trait's matches, what its best one must have.
constexpr double sole_share = 2.0 / 3;

}  // namespace

TraitMatcher::TraitMatcher(const Sparse& likes)
    : likes_(&likes), likers_(likes.cols()), log_factorials_(likes.rows() + 1), counts_(likes.cols()) {
  for (Index entry = 0; entry < likes.nonZeros(); ++entry) ++likers_[likes.innerIndexPtr()[entry]];
  for (Index count = 2; count <= likes.rows(); ++count)
    log_factorials_[count] = log_factorials_[count - 1] + std::log(static_cast<double>(count));
}

void TraitMatcher::tally(std::span<const int> users) {
  for (const int user : users) {
    for (Sparse::InnerIterator like(*likes_, user); like; ++like) {
      if (counts_[like.index()]++ == 0) counted_.push_back(like.index());
    }
  }
}

std::vector<int> TraitMatcher::take_counts() {
  counted_.clear();
  return std::exchange(counts_, std::vector<int>(counts_.size()));
}

std::vector<int> TraitMatcher::likers_among(std::span<const Level> levels) {
  Index givers = 0;
  for (const Level& level : levels) givers += std::ssize(level);
  if (givers == likes_->rows()) return likers_;
  for (const Level& level : levels) tally(level);
  return take_counts();
}

double TraitMatcher::excess(int part, int whole, int others) const {
  const double usual = static_cast<double>(others) / static_cast<double>(likes_->rows());
  return usual < 1 ? ((static_cast<double>(part) / whole) - usual) / (1 - usual) : 0;
}

double TraitMatcher::surprisal_of(int item, int holders, int shared) const {
  const auto log_choose = [&](Index all, Index some) {
    return log_factorials_[all] - log_factorials_[some] - log_factorials_[all - some];
  };
  const Index users = likes_->rows();
  // The hypergeometric probability. So far out, it is nearly the whole tail.
  return log_choose(users, holders) - log_choose(likers_[item], shared) -
         log_choose(users - likers_[item], holders - shared);
}

void TraitMatcher::keep(int item, int holders, int shared, int likers) {
  candidates_.push_back({.item = item,
                         .shared = shared,
                         .surprisal = surprisal_of(item, holders, shared),
                         .exact = shared >= exact_share * std::max(holders, likers)});
}

void TraitMatcher::offer_split(int item, int holders, int shared, int likers) {
  if (shared >= close_share * std::max(holders, likers) && excess(shared, holders, likers_[item]) >= close_share)
    keep(item, holders, shared, likers);
}

TraitMatch TraitMatcher::best_match(double tries) {
  std::vector<TraitMatch> all = std::exchange(candidates_, {});
  std::ranges::sort(all, {}, [](const TraitMatch& match) { return std::pair(match.item, -match.surprisal); });
  TraitMatch best;
  double total = 0;
  int previous = -1;
  for (TraitMatch& match : all) {
    if (std::exchange(previous, match.item) == match.item) continue;
    match.surprisal -= std::log(tries * static_cast<double>(likes_->cols()));
    if (match.surprisal > telling_surprisal) total += match.surprisal;
    if (best.item < 0 || match.surprisal > best.surprisal) best = match;
  }
  best.sole = best.surprisal >= sole_share * total;
  return best;
}

TraitMatch TraitMatcher::best_split(std::span<const Level> levels, double tries) {
  TraitMatch best = best_match(tries);
  if (best.item < 0) return best;
  int holders = 0;
  for (const Level& level : levels) {
    const auto likers = std::ranges::count_if(level, [&](int user) { return likes_->coeff(user, best.item) != 0; });
    if (2 * likers <= std::ssize(level)) continue;
    tally(level);
    holders += static_cast<int>(level.size());
  }
  const auto is_own = [&](int item) {
    return item != best.item && counts_[item] == likers_[item] &&
           surprisal_of(item, holders, counts_[item]) > std::log(static_cast<double>(likes_->cols()));
  };
  best.sole = best.sole && std::ranges::count_if(counted_, is_own) < 2;
  take_counts();
  return best;
}

TraitMatch TraitMatcher::match_tag(std::span<const int> holders) {
  const auto count = static_cast<int>(holders.size());
  tally(holders);
  for (const int item : counted_) {
    const int shared = std::exchange(counts_[item], 0);
    if (shared < least_liking_share * count) continue;
    if (excess(shared, count, likers_[item]) >= close_share || excess(shared, likers_[item], count) >= covering_share)
      keep(item, count, shared, likers_[item]);
  }
  counted_.clear();
  return best_match(1);
}

TraitMatch TraitMatcher::match_threshold(std::span<const Level> rising) {
  const std::vector<int> likers = likers_among(rising);
  const double most_holders = std::ranges::max(likers) / close_share;
  for (const bool from_top : {true, false}) {
    int holders = 0;
    for (std::size_t step = 0; step < rising.size() && holders < most_holders; ++step) {
      const Level& level = rising[from_top ? rising.size() - 1 - step : step];
      tally(level);
      holders += static_cast<int>(level.size());
      // An item's match gets closer only where it gains a liker.
      const auto offer = [&](int item) { offer_split(item, holders, counts_[item], likers[item]); };
      if (level.size() > 1) {
        std::ranges::for_each(counted_, offer);
      } else {
        for (Sparse::InnerIterator like(*likes_, level[0]); like; ++like) offer(like.index());
      }
    }
    take_counts();
  }
  // Only thresholds near the number of likers can match, so the two ends are nearly all the choice there is.
  return best_split(rising, 2);
}

TraitMatch TraitMatcher::match_choices(std::span<const Level> levels) {
  std::vector<int> likers(likers_.size());
  std::vector<int> holders(likers_.size());
  std::vector<int> shared(likers_.size());
  for (const Level& level : levels) {
    tally(level);
    for (const int item : counted_) {
      const int count = std::exchange(counts_[item], 0);
      likers[item] += count;
      if (2 * count <= std::ssize(level)) continue;
      holders[item] += static_cast<int>(level.size());
      shared[item] += count;
    }
    counted_.clear();
  }
  for (int item = 0; item < std::ssize(likers); ++item) {
    if (shared[item] > 0) offer_split(item, holders[item], shared[item], likers[item]);
  }
  return best_split(levels, std::exp2(static_cast<double>(levels.size())));
}

}  // namespace kindling
