#include <algorithm>
#include <cmath>

#include "coldstart/model/parts.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "data/matching.hpp"
#include "data/profiles.hpp"
#include "evaluation/ranking.hpp"
#include "kindling/error.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// A user may have hundreds of friends and tags. The smaller shares beyond these are shown as one.
constexpr Index most_named_contacts = 8;

struct Newcomers {
  IdMap ids{};
  SideInfo side{};
};

struct UserList {
  std::vector<int> items{};
  std::vector<float> logits{};
  std::vector<Shares> reasons{};
  bool fallback = false;
};

void require_kinds(const ColdStartNames& names, bool attributes, bool links, bool tags) {
  const auto require = [](bool asked, bool known, std::string_view kind) {
    if (asked && !known)
      throw UsageError(format("This model was fitted without {0}, so it cannot use a new user's {0}.", kind));
  };
  require(attributes, !names.schema.empty(), "attributes");
  require(links, names.people.size() > 0, "links");
  require(tags, names.tags.size() > 0, "tags");
}

Sparse typed_row(const std::vector<std::string>& typed, const IdMap& known, std::string_view noun, bool sum) {
  std::vector<Placed> entries;
  for (const std::string& id : typed) {
    const auto number = known.find(id);
    if (!number) throw DataError(format("The model has no {} {}. It has {}.", noun, shown(id), listed(known.ids())));
    entries.push_back({0, *number});
  }
  return placed_matrix(1, known.size(), entries, sum);
}

/// Adds the left column's users to `newcomers`, and places the right column among the `known` ids.
std::vector<Placed> newcomer_entries(const std::optional<Pairs>& pairs, const IdMap& known, std::string_view noun,
                                     IdMap& newcomers, Notes& notes) {
  if (!pairs) return {};
  const std::vector<int> columns = match_ids({pairs->right, pairs->name}, {known, "the model"}, noun, notes);
  std::vector<int> rows;
  for (const std::string& id : pairs->left.ids()) rows.push_back(newcomers.add(id));
  std::vector<Placed> entries;
  entries.reserve(pairs->entries.size());
  for (const Pair& pair : pairs->entries) entries.push_back({rows[pair.left], columns[pair.right], pair.weight});
  return entries;
}

/// Attributes that were typed apart from the model are matched to its schema by name.
std::vector<Profile> profiles_under(const AttributeSchema& schema, const Attributes& given) {
  if (given.schema == schema) return given.profiles;
  std::vector<Profile> profiles;
  for (const Profile& profile : given.profiles) {
    NamedValues values;
    for (const AttributeValue& value : profile) {
      const Attribute& attribute = given.schema[value.attribute];
      values.emplace_back(attribute.name,
                          value.choice < 0 ? format("{}", value.number) : attribute.choices[value.choice]);
    }
    profiles.push_back(parse_profile(values, schema));
  }
  return profiles;
}

Shares reasons_at(const ColdStartParts& parts, const Explanation& explanation, Index place) {
  Shares shares{{"popularity", explanation.of_popularity[place]}};
  const auto add = [&](Index trait) {
    shares.emplace_back(parts.label_of(explanation.traits[trait], false), explanation.of_traits(trait, place));
  };
  const Index values = std::ranges::count(explanation.traits, Trait::Kind::value, &Trait::kind);
  for (Index trait = 0; trait < values; ++trait) add(trait);

  const Index contacts = std::ssize(explanation.traits) - values;
  const Index named = contacts > most_named_contacts + 1 ? most_named_contacts : contacts;
  Vector rest = explanation.of_traits.col(place).tail(contacts);
  for (const int contact : top_items(Floats(rest.cwiseAbs().cast<float>()), named)) {
    add(values + contact);
    rest[contact] = 0;
  }
  if (named < contacts) shares.emplace_back(format("{} other friends or tags", contacts - named), rest.sum());
  for (Index signal = 0; signal < explanation.of_neighbours.rows(); ++signal) {
    shares.emplace_back(parts.recommender.neighbours->names()[signal], explanation.of_neighbours(signal, place));
  }
  return shares;
}

std::vector<UserList> rank_for(const ColdStartParts& parts, const SideInfo& side, Index top, bool with_reasons,
                               const Progress& progress) {
  const Recommender& recommender = parts.recommender;
  const auto users = static_cast<double>(side.users());
  require_memory((with_reasons ? 800.0 : 8.0) * users * static_cast<double>(top), "These lists",
                 format("Lower {}, or give fewer users at a time.", mention("top")));
  std::vector<UserList> lists(side.profiles.size());
  recommender.weigh(side, [&](Index user, const std::optional<Evidence>& evidence) {
    if (user % 64 == 0) progress.report("Recommending", static_cast<double>(user) / users);
    const Floats logits = recommender.logits(evidence);
    UserList& list = lists[user];
    list.items = top_items(logits, top);
    list.fallback = !evidence;
    for (const int item : list.items) list.logits.push_back(logits[item]);
    if (!with_reasons) return;
    const Explanation explanation = explain(recommender, side.slice(user, 1), evidence, logits, list.items);
    for (Index place = 0; place < top; ++place) list.reasons.push_back(reasons_at(parts, explanation, place));
  });
  return lists;
}

Listing<Recommendation> lists_for(std::shared_ptr<const ColdStartParts> parts, Newcomers newcomers,
                                  const ListOptions& options, Notes notes, const Progress& progress) {
  check_options(options);
  const Index top = std::min<Index>(options.top, parts->recommender.items());
  auto lists =
      std::make_shared<const std::vector<UserList>>(rank_for(*parts, newcomers.side, top, options.explain, progress));
  if (parts->recommender.weights.terms.empty()) {
    notes.add("This model ranks by popularity alone, so everybody gets the same list.");
  } else if (const auto unknown = std::ranges::count(*lists, true, &UserList::fallback); unknown > 0) {
    notes.add(format("Nothing usable is known of {}, who got the most popular items.", counted(unknown, "user")));
  }

  Listing<Recommendation> listing{.count = std::int64_t{newcomers.ids.size()} * top, .notes = std::move(notes)};
  if (!parts->names.titles.empty()) listing.blank.title.emplace();
  if (options.explain) {
    listing.blank.logit.emplace();
    listing.blank.reasons.emplace();
  }
  listing.entry = [parts = std::move(parts), ids = std::make_shared<const IdMap>(std::move(newcomers.ids)),
                   lists = std::move(lists), top](std::int64_t index) {
    const auto user = static_cast<Index>(index / top);
    const auto place = static_cast<Index>(index % top);
    const UserList& list = (*lists)[user];
    const int item = list.items[place];
    const double logit = list.logits[place];
    Recommendation entry{.user = (*ids)[user],
                         .rank = place + 1,
                         .item = parts->names.items[item],
                         .score = 1 / (1 + std::exp(-logit)),
                         .popularity_rank = parts->popularity_rank[item],
                         .fallback = list.fallback};
    if (!parts->names.titles.empty()) entry.title = parts->names.titles[item];
    if (list.reasons.empty()) return entry;
    entry.logit = logit;
    entry.reasons = list.reasons[place];
    return entry;
  };
  return listing;
}

}  // namespace

Listing<Recommendation> ColdStartModel::recommend(const NewUser& user, const ListOptions& options) const {
  const ColdStartNames& names = parts_->names;
  require_kinds(names, !user.attributes.empty(), !user.friends.empty(), !user.tags.empty());
  NamedValues values;
  for (const Fact& fact : user.attributes) values.emplace_back(fact.name, fact.text);
  Newcomers newcomer{.side = {.profiles = {parse_profile(values, names.schema)},
                              .links = typed_row(user.friends, names.people, "user", false),
                              .tags = typed_row(user.tags, names.tags, "tag", true)}};
  newcomer.ids.add("new");
  return lists_for(parts_, std::move(newcomer), options, {}, {});
}

Listing<Recommendation> ColdStartModel::recommend_each(const SideInformation& users, const ListOptions& options,
                                                       const Progress& progress) const {
  const ColdStartNames& names = parts_->names;
  require_kinds(names, users.attributes.has_value(), users.links.has_value(), users.tags.has_value());
  Newcomers newcomers;
  if (users.attributes) newcomers = {users.attributes->users, {profiles_under(names.schema, *users.attributes)}};
  Notes notes;
  const std::vector<Placed> links = newcomer_entries(users.links, names.people, "user", newcomers.ids, notes);
  const std::vector<Placed> tags = newcomer_entries(users.tags, names.tags, "tag", newcomers.ids, notes);
  newcomers.side.profiles.resize(newcomers.ids.size());
  newcomers.side.links = placed_matrix(newcomers.ids.size(), names.people.size(), links, false);
  newcomers.side.tags = placed_matrix(newcomers.ids.size(), names.tags.size(), tags, true);
  return lists_for(parts_, std::move(newcomers), options, std::move(notes), progress);
}

}  // namespace kindling
