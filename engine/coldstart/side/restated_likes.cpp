#include "coldstart/side/restated_likes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "coldstart/side/trait_matches.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// One or two close matches may be real, as between owning a dog and buying dog food. More make a copy.
constexpr int least_matches_in_a_copy = 3;
/// Of the likes, or of the traits' entries if those are fewer, what a copy's matches account for at least.
constexpr double least_copied_share = 0.2;
/// Where this share of the entries is copied, so is the rest: those are just the items with too few likes to tell.
constexpr double wholly_copied_share = 0.8;
/// A few very active users can have a rare tag and a rare item all to themselves.
constexpr int least_users_in_a_lone_copy = 10;
/// Of the surprisal of all an item's matches, what a copy has at least. Friends in a clique each have less.
constexpr double least_share_of_item = 1.0 / 3;
/// The most steps that a scale of words has.
constexpr std::size_t most_scale_levels = 11;
/// Where more users have several likes, a column about the items shows by varying within a user.
constexpr double least_single_like_share = 0.9;
constexpr double least_agreeing_share = 0.95;

/// A surprisal that chance gives to one of so many traits in one data set of a thousand.
double convincing_surprisal(Index traits) { return std::log(1000.0 * static_cast<double>(std::max<Index>(traits, 1))); }

bool is_telling(const TraitMatch& match) { return match.sole && match.surprisal > telling_surprisal; }

std::vector<bool> restating_levels(std::span<const Level> traits, const Sparse& likes, TraitMatcher& matcher) {
  std::vector<TraitMatch> matches;
  std::vector<double> item_surprisal(likes.cols());
  double entries = 0;
  for (const Level& holders : traits) {
    const TraitMatch& match = matches.emplace_back(matcher.match_tag(holders));
    if (is_telling(match)) item_surprisal[match.item] += match.surprisal;
    if (holders.size() > 1) entries += static_cast<double>(holders.size());
  }

  const double convincing = convincing_surprisal(std::ssize(traits));
  std::vector<bool> restating(traits.size());
  int telling = 0;
  double shared = 0;
  double surprisal = 0;
  double matched_entries = 0;
  for (std::size_t trait = 0; trait < traits.size(); ++trait) {
    const TraitMatch& match = matches[trait];
    if (match.item >= 0 && traits[trait].size() > 1) matched_entries += static_cast<double>(traits[trait].size());
    if (!is_telling(match) || match.surprisal < least_share_of_item * item_surprisal[match.item]) continue;
    restating[trait] = match.exact && match.surprisal > convincing && match.shared >= least_users_in_a_lone_copy;
    ++telling;
    shared += match.shared;
    surprisal += match.surprisal;
  }
  const bool is_copy = telling >= least_matches_in_a_copy && surprisal > convincing &&
                       shared >= least_copied_share * std::min(entries, static_cast<double>(likes.nonZeros()));
  for (std::size_t trait = 0; is_copy && trait < traits.size(); ++trait) {
    restating[trait] = matches[trait].item >= 0 || matched_entries >= wholly_copied_share * entries;
  }
  return restating;
}

struct Holding {
  double value = 0;  ///< a number, or that of a choice
  int user = 0;
};

/// For each attribute, who has which value.
std::vector<std::vector<Holding>> holdings_of(const Community& community) {
  std::vector<std::vector<Holding>> holdings(community.schema.size());
  for (int user = 0; user < community.side.users(); ++user) {
    for (const AttributeValue& value : community.side.profiles[user])
      holdings[value.attribute].push_back({value.choice < 0 ? value.number : value.choice, user});
  }
  return holdings;
}

/// A level a choice, or a level a number in rising order.
std::vector<Level> levels_held(const Attribute& attribute, std::vector<Holding> holdings) {
  std::vector<Level> levels(attribute.choices.size());
  if (attribute.kind != AttributeKind::number) {
    for (const Holding& holding : holdings) levels[static_cast<std::size_t>(holding.value)].push_back(holding.user);
    return levels;
  }
  std::ranges::sort(holdings, {}, &Holding::value);
  for (std::size_t place = 0; place < holdings.size(); ++place) {
    if (place == 0 || holdings[place].value != holdings[place - 1].value) levels.emplace_back();
    levels.back().push_back(holdings[place].user);
  }
  return levels;
}

/// In a log with one row a user, whether the column goes with the item, as its price or its department does.
bool describes_items(std::span<const Level> levels, const Sparse& likes) {
  std::vector<int> likers(likes.cols());
  std::vector<int> commonest(likes.cols());
  std::vector<int> counts(likes.cols());
  const auto item_of = [&](int user) { return likes.innerIndexPtr()[likes.outerIndexPtr()[user]]; };
  double largest_level = 0;
  for (const Level& level : levels) {
    for (const int user : level) {
      if (row_size(likes, user) > 1) continue;
      const int item = item_of(user);
      ++likers[item];
      commonest[item] = std::max(commonest[item], ++counts[item]);
    }
    for (const int user : level) counts[item_of(user)] = 0;
    largest_level = std::max(largest_level, static_cast<double>(level.size()));
  }
  // An item's first liker agrees with themselves, and the commonest value agrees by chance.
  double others = 0;
  double agreeing = 0;
  for (std::size_t item = 0; item < likers.size(); ++item) {
    others += std::max(likers[item] - 1, 0);
    agreeing += std::max(commonest[item] - 1, 0);
  }
  const double by_chance = others * largest_level / static_cast<double>(likes.rows());
  return others - by_chance >= least_users_in_a_lone_copy &&
         agreeing - by_chance >= least_agreeing_share * (others - by_chance);
}

bool has_mostly_single_likes(const Sparse& likes) {
  double single = 0;
  for (Index user = 0; user < likes.rows(); ++user) single += row_size(likes, user) == 1 ? 1 : 0;
  return single >= least_single_like_share * static_cast<double>(likes.rows());
}

/// Marks the columns that each hold the answers about one item, given the match of each column.
void omit_answer_columns(std::span<const TraitMatch> matches, std::span<const int> namesakes,
                         std::vector<Omission>& omissions) {
  const double convincing = convincing_surprisal(std::ssize(matches));
  bool has_copy = false;
  std::vector<int> items;
  for (const TraitMatch& match : matches) {
    if (!match.sole || match.surprisal <= convincing) continue;
    has_copy = has_copy || match.exact;
    if (std::ranges::find(items, match.item) == items.end()) items.push_back(match.item);
  }
  has_copy = has_copy || std::ssize(items) >= least_matches_in_a_copy;
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const TraitMatch& match = matches[index];
    if (match.item < 0) continue;
    if (match.item == namesakes[index] || (has_copy && match.surprisal > 0 && match.shared > 1))
      omissions[index].whole = true;
  }
}

}  // namespace

std::vector<bool> restating_traits(const Sparse& traits, const Sparse& likes) {
  std::vector<Level> levels(traits.cols());
  for (int user = 0; user < traits.rows(); ++user) {
    for (Sparse::InnerIterator trait(traits, user); trait; ++trait) levels[trait.index()].push_back(user);
  }
  TraitMatcher matcher(likes);
  return restating_levels(levels, likes, matcher);
}

std::vector<Omission> restating_attributes(const Community& community, std::span<const int> namesakes, bool is_log) {
  const AttributeSchema& schema = community.schema;
  const bool single_likes = has_mostly_single_likes(community.likes);
  std::vector<std::vector<Holding>> holdings = holdings_of(community);
  TraitMatcher matcher(community.likes);
  std::vector<Omission> omissions(schema.size());
  std::vector<TraitMatch> matches(schema.size());
  std::vector<bool> about_items(schema.size());
  for (std::size_t index = 0; index < schema.size(); ++index) {
    const AttributeKind kind = schema[index].kind;
    const std::vector<Level> levels = levels_held(schema[index], std::move(holdings[index]));
    about_items[index] = single_likes && kind != AttributeKind::list && describes_items(levels, community.likes);
    if (kind == AttributeKind::list) {
      omissions[index].choices = restating_levels(levels, community.likes, matcher);
      continue;
    }
    if (kind == AttributeKind::number) {
      matches[index] = matcher.match_threshold(levels);
    } else if (levels.size() <= most_scale_levels) {
      matches[index] = matcher.match_choices(levels);
    }
    // A column of items has a value an item, which may be a number.
    if (kind == AttributeKind::number && !about_items[index]) continue;
    const std::vector<bool> restating = restating_levels(levels, community.likes, matcher);
    omissions[index].whole = std::count(restating.begin(), restating.end(), true) >= least_matches_in_a_copy;
    is_log = is_log || omissions[index].whole;
  }
  omit_answer_columns(matches, namesakes, omissions);
  for (std::size_t index = 0; is_log && index < schema.size(); ++index) {
    if (about_items[index]) omissions[index].whole = true;
  }
  return omissions;
}

}  // namespace kindling
