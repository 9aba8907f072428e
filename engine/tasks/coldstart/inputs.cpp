#include "tasks/coldstart/inputs.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "data/likes.hpp"
#include "data/matching.hpp"
#include "data/titles.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// The users of the interactions, of whom those with a like get a row.
struct LikingUsers {
  NamedIds all;
  std::vector<int> row_of{};  ///< by their number in `all`; -1 without a like
  int count = 0;

  /// The row of each id of a side file, or -1.
  std::vector<int> rows_for(const IdMap& ids, const Input& file, Notes& notes) const {
    const std::vector<int> matches = match_ids(all, {ids, file.name}, "user", notes);
    std::vector<int> rows(ids.size(), -1);
    for (std::size_t user = 0; user < matches.size(); ++user) {
      if (matches[user] >= 0) rows[matches[user]] = row_of[user];
    }
    return rows;
  }
};

LikingUsers liking_users(const Pairs& likes, const Input& file, Notes& notes) {
  LikingUsers users{.all = {likes.left, file.name}, .row_of = std::vector<int>(likes.left.size(), -1)};
  for (const Pair& like : likes.entries) users.row_of[like.left] = 0;
  for (int& row : users.row_of) row = row < 0 ? -1 : users.count++;
  if (users.count < likes.left.size()) {
    notes.add(format("{}: left out {} with no like.", file.name, counted(likes.left.size() - users.count, "user")));
  }
  return users;
}

void add_attributes(const Input& file, const LikingUsers& users, ColdStartData& data, Notes& notes) {
  Attributes attributes = read_attributes(file, notes);
  const std::vector<int> rows = users.rows_for(attributes.users, file, notes);
  for (std::size_t user = 0; user < rows.size(); ++user) {
    if (rows[user] >= 0) data.community.side.profiles[rows[user]] = std::move(attributes.profiles[user]);
  }
  data.community.schema = data.names.schema = std::move(attributes.schema);
}

void add_links(const Input& file, const LikingUsers& users, ColdStartData& data, Notes& notes) {
  Pairs links = read_links(file, notes);
  IdMap& linked = links.left;
  std::vector<int> of_right;
  for (const std::string& id : links.right.ids()) of_right.push_back(linked.add(id));

  IdMap& people = data.names.people;
  for (int user = 0; user < users.all.ids.size(); ++user) {
    if (users.row_of[user] >= 0) people.add(users.all.ids[user]);
  }
  std::vector<int> person = users.rows_for(linked, file, notes);
  std::vector<Placed> entries;
  const auto add = [&](int from, int to) {
    if (from == to || person[from] < 0 || person[from] >= users.count) return;
    if (person[to] < 0) person[to] = people.add(linked[to]);
    entries.push_back({person[from], person[to]});
  };
  for (const Pair& link : links.entries) {
    add(link.left, of_right[link.right]);
    add(of_right[link.right], link.left);
  }
  data.community.side.links = placed_matrix(users.count, people.size(), entries, false);
}

void add_tags(const Input& file, const LikingUsers& users, ColdStartData& data, Notes& notes) {
  Pairs tags = read_tags(file, notes);
  const std::vector<int> rows = users.rows_for(tags.left, file, notes);
  std::vector<Placed> entries;
  entries.reserve(tags.entries.size());
  for (const Pair& tag : tags.entries) entries.push_back({rows[tag.left], tag.right, tag.weight});
  data.community.side.tags = placed_matrix(users.count, tags.right.size(), entries, true);
  data.names.tags = std::move(tags.right);
}

}  // namespace

void ColdStartOptions::declare(Options& options) {
  const auto knob = [&](Knob which, double most, const char* help) {
    options.number(std::string(name_of(which)), given[which], {0, most}, help);
  };
  options.choice("method", method, {cold_start_method_names.begin(), cold_start_method_names.end()},
                 "LLAE, which is the default, or one of its baselines");
  options.number("min-rating", min_rating, {-1e9, 1e9}, "The lowest rating that counts as a like");
  knob(Knob::lambda, 1e8, "Weight of the encoder's term");
  knob(Knob::beta, 1e12, "Weight of the rank term");
  options.integer("rank", rank, {0, 1e6}, "Directions of W that the rank term spares; a baseline's factors");
  options.number("corruption", corruption, {0, 1}, "Share of the likes hidden from the encoder's term");
  knob(Knob::attribute_weight, 1000, "Weight of the attribute table");
  knob(Knob::link_weight, 1000, "Weight of the links");
  knob(Knob::tag_weight, 1000, "Weight of the tags");
  fit.declare(options);
}

ColdStartPlan ColdStartOptions::plan() const {
  ColdStartPlan plan{
      .fit = fit, .method = method.value_or(ColdStartMethod::llae), .corruption = corruption, .given = given};
  if (rank) plan.given[Knob::rank] = *rank;
  if (rank == 0 && plan.method != ColdStartMethod::llae) {
    throw UsageError(format("--rank must be at least 1 for --method {}.", name_of(plan.method)));
  }
  return plan;
}

std::vector<InputSpec> cold_start_inputs() {
  return {{"interactions", "interaction-", "Who likes what: pairs, counts or ratings, as a list or a grid"},
          {"attributes", "attribute-", "A row a user, the id first", false},
          {"links", "link-", "Pairs of users, in either order", false},
          {"tags", "tag-", "User, tag and an optional count", false},
          {"titles", "title-", "Item and title", false}};
}

ColdStartData read_cold_start_data(const Call& call, const ColdStartOptions& options) {
  const Input* attributes = call.find("attributes");
  const Input* links = call.find("links");
  const Input* tags = call.find("tags");
  if (attributes == nullptr && links == nullptr && tags == nullptr && options.method != ColdStartMethod::popularity) {
    throw UsageError("Cold start needs something to know users by. Give --attributes, --links or --tags.");
  }
  call.progress.report("Reading", 0);
  const Input& file = call.input("interactions");
  Likes likes = read_likes(file, options.min_rating, call.notes);
  const LikingUsers users = liking_users(likes.pairs, file, call.notes);
  std::vector<Placed> entries;
  entries.reserve(likes.pairs.entries.size());
  for (const Pair& like : likes.pairs.entries) entries.push_back({users.row_of[like.left], like.right});

  ColdStartData data{.min_rating = likes.min_rating};
  data.names.items = std::move(likes.pairs.right);
  data.community.likes = placed_matrix(users.count, data.names.items.size(), entries, false);
  data.community.side = {std::vector<Profile>(users.count), Sparse(users.count, 0), Sparse(users.count, 0)};
  if (attributes != nullptr) add_attributes(*attributes, users, data, call.notes);
  if (links != nullptr) add_links(*links, users, data, call.notes);
  if (tags != nullptr) add_tags(*tags, users, data, call.notes);
  if (const Input* titles = call.find("titles")) data.names.titles = read_titles(*titles, data.names.items, call.notes);
  return data;
}

}  // namespace kindling
