#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "data/matching.hpp"
#include "evaluation/ranking.hpp"
#include "kindling/error.hpp"
#include "linalg/sparse_rows.hpp"
#include "reading/pairs.hpp"
#include "tasks/coldstart/model.hpp"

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

void require_kind(bool asked, bool known, std::string_view kind) {
  if (asked && !known)
    throw UsageError(format("This model was fitted without {0}, so it cannot use a new user's {0}.", kind));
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

Newcomers typed_newcomer(const RecommendOptions& options, const ColdStartNames& names) {
  Newcomers newcomer{.side = {.profiles = {parse_profile(options.set, names.schema)},
                              .links = typed_row(options.friends, names.people, "user", false),
                              .tags = typed_row(options.tags, names.tags, "tag", true)}};
  newcomer.ids.add("new");
  return newcomer;
}

/// Adds the file's users to `newcomers`, and places its right column among the `known` ids.
std::vector<Placed> newcomer_entries(const Pairs& pairs, const Input& file, const IdMap& known, std::string_view noun,
                                     IdMap& newcomers, Notes& notes) {
  const std::vector<int> columns = match_ids({pairs.right, file.name}, {known, "the model"}, noun, notes);
  std::vector<int> rows;
  for (const std::string& id : pairs.left.ids()) rows.push_back(newcomers.add(id));
  std::vector<Placed> entries;
  entries.reserve(pairs.entries.size());
  for (const Pair& pair : pairs.entries) entries.push_back({rows[pair.left], columns[pair.right], pair.weight});
  return entries;
}

Newcomers read_newcomers(const Call& call, const ColdStartNames& names) {
  Newcomers newcomers;
  if (const Input* file = call.find("attributes")) {
    Attributes attributes = read_attributes(*file, names.schema, call.notes);
    newcomers.ids = std::move(attributes.users);
    newcomers.side.profiles = std::move(attributes.profiles);
  }
  std::vector<Placed> links;
  std::vector<Placed> tags;
  if (const Input* file = call.find("links")) {
    links = newcomer_entries(read_links(*file, call.notes), *file, names.people, "user", newcomers.ids, call.notes);
  }
  if (const Input* file = call.find("tags")) {
    tags = newcomer_entries(read_tags(*file, call.notes), *file, names.tags, "tag", newcomers.ids, call.notes);
  }
  newcomers.side.profiles.resize(newcomers.ids.size());
  newcomers.side.links = placed_matrix(newcomers.ids.size(), names.people.size(), links, false);
  newcomers.side.tags = placed_matrix(newcomers.ids.size(), names.tags.size(), tags, true);
  return newcomers;
}

Newcomers newcomers_of(const Call& call, const RecommendOptions& options, const ColdStartNames& names) {
  if (options.user || !options.rate.empty()) {
    throw UsageError(
        "--user and --rate are for transfer and factor models. Describe a new user with --set, --friend or --tag.");
  }
  require_kind(!options.set.empty() || call.find("attributes") != nullptr, !names.schema.empty(), "attributes");
  require_kind(!options.friends.empty() || call.find("links") != nullptr, names.people.size() > 0, "links");
  require_kind(!options.tags.empty() || call.find("tags") != nullptr, names.tags.size() > 0, "tags");
  if (call.inputs.empty()) return typed_newcomer(options, names);
  if (!options.set.empty() || !options.friends.empty() || !options.tags.empty()) {
    throw UsageError("--set, --friend and --tag describe one user, so they do not go with files of new users.");
  }
  return read_newcomers(call, names);
}

}  // namespace

Shares ColdStartModel::reasons(const Explanation& explanation, Index place) const {
  Shares shares{{"popularity", explanation.of_popularity[place]}};
  const auto add = [&](Index trait) {
    shares.emplace_back(label_of(explanation.traits[trait], false), explanation.of_traits(trait, place));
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
    shares.emplace_back(parts_.recommender.neighbours->names()[signal], explanation.of_neighbours(signal, place));
  }
  return shares;
}

Report ColdStartModel::recommend(const Call& call, const RecommendOptions& options) const {
  const Recommender& recommender = parts_.recommender;
  const auto newcomers = std::make_shared<const Newcomers>(newcomers_of(call, options, parts_.names));
  const Index users = newcomers->side.users();
  const Index top = std::min<Index>(options.top, recommender.items());
  require_memory((options.explain ? 800.0 : 8.0) * static_cast<double>(users) * static_cast<double>(top), "These lists",
                 "Lower --top, or give fewer users at a time.");

  const auto lists = std::make_shared<std::vector<UserList>>(users);
  recommender.weigh(newcomers->side, [&](Index user, const std::optional<Evidence>& evidence) {
    if (user % 64 == 0) call.progress.report("Recommending", static_cast<double>(user) / static_cast<double>(users));
    const Floats logits = recommender.logits(evidence);
    UserList& list = (*lists)[user];
    list.items = top_items(logits, top);
    list.fallback = !evidence;
    for (const int item : list.items) list.logits.push_back(logits[item]);
    if (!options.explain) return;
    const Explanation explanation = explain(recommender, newcomers->side.slice(user, 1), evidence, logits, list.items);
    for (Index place = 0; place < top; ++place) list.reasons.push_back(reasons(explanation, place));
  });
  if (recommender.weights.terms.empty()) {
    call.notes.add("This model ranks by popularity alone, so everybody gets the same list.");
  } else if (const auto unknown = std::ranges::count(*lists, true, &UserList::fallback); unknown > 0) {
    call.notes.add(format("Nothing usable is known of {}, who got the most popular items.", counted(unknown, "user")));
  }

  const bool titled = !parts_.names.titles.empty();
  ResultTable table{.name = "recommendations",
                    .columns = {"user", "rank", "item", "score", "popularity_rank", "fallback"},
                    .row_count = std::int64_t{users} * top,
                    .row = [this, newcomers, lists, top, titled](std::int64_t index) {
                      const auto user = static_cast<Index>(index / top);
                      const auto place = static_cast<Index>(index % top);
                      const UserList& list = (*lists)[user];
                      const int item = list.items[place];
                      const double logit = list.logits[place];
                      Row row{newcomers->ids[user],
                              std::int64_t{place + 1},
                              parts_.names.items[item],
                              1 / (1 + std::exp(-logit)),
                              std::int64_t{popularity_rank_[item]},
                              list.fallback};
                      if (titled) row.insert(row.begin() + 4, parts_.names.titles[item]);
                      if (!list.reasons.empty()) row.insert(row.end(), {logit, list.reasons[place]});
                      return row;
                    }};
  if (titled) table.columns.insert(table.columns.begin() + 4, "title");
  if (options.explain) table.columns.insert(table.columns.end(), {"logit", "reasons"});
  return {.tables = {std::move(table)}};
}

}  // namespace kindling
