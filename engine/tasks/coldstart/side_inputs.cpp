#include "tasks/coldstart/side_inputs.hpp"

#include <algorithm>

#include "coldstart/side/attribute_order.hpp"
#include "coldstart/side/restated_likes.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "data/id_order.hpp"
#include "data/matching.hpp"
#include "data/rare_values.hpp"
#include "linalg/sparse_rows.hpp"
#include "reading/pairs.hpp"

namespace kindling {
namespace {

/// The community's row for each id of a side file, or -1.
std::vector<int> community_rows(const IdMap& ids, const Input& file, const LikesFile& likes, Notes& notes) {
  const std::vector<int> matches = match_ids({likes.users, likes.input.name}, {ids, file.name}, "user", notes);
  std::vector<int> rows(ids.size(), -1);
  for (std::size_t user = 0; user < matches.size(); ++user) {
    if (matches[user] >= 0) rows[matches[user]] = likes.row_of[user];
  }
  return rows;
}

/// The columns of `file` from which the likes were read, if it is the same file under any name.
std::vector<std::size_t> columns_of_likes(const Input& file, const LikesFile& likes) {
  std::vector<std::size_t> columns;
  if (file.bytes != likes.input.bytes) return columns;
  for (std::size_t column = 0; column < likes.reading.columns.size(); ++column) {
    if (is_among(likes.reading.columns[column].role, "item rating count")) columns.push_back(column);
  }
  return columns;
}

/// Reads tags or links. Nothing if they would come from the likes' own column.
std::optional<Pairs> read_side_pairs(Pairs (*read)(const Input&, Notes&), Input file, const LikesFile& likes,
                                     Notes& notes) {
  Reading reading;
  file.reading = &reading;
  Pairs pairs = read(file, notes);
  for (const std::size_t column : columns_of_likes(file, likes)) {
    if (column < reading.columns.size() && is_among(reading.columns[column].role, "tag friend item")) return {};
  }
  return pairs;
}

void note_restated(const Input& file, const std::string& what, Notes& notes, const std::string& way_out = {}) {
  notes.add(
      format("{}: Left out {} for restating the likes, of which a new user has none.{}", file.name, what, way_out));
}

void note_rare(const Input& file, const std::string& what, Notes& notes) {
  notes.add(
      format("{}: Left out {} that only one user has, so that the model does not point to a person.", file.name, what));
}

void omit_restating_attributes(const Input& file, const std::vector<std::string>& stated, bool is_log,
                               ColdStartData& data, Notes& notes) {
  Community& community = data.community;
  std::vector<int> namesakes;
  for (const Attribute& attribute : community.schema)
    namesakes.push_back(data.names.items.find(attribute.name).value_or(-1));
  std::vector<Omission> omissions = restating_attributes(community, namesakes, is_log);
  std::vector<std::string> names;
  std::string way_out;
  for (std::size_t index = 0; index < omissions.size(); ++index) {
    const Attribute& attribute = community.schema[index];
    Omission& omission = omissions[index];
    if (!omission.any()) continue;
    if (std::ranges::find(stated, attribute.name) != stated.end()) {
      notes.add(
          format("{}: {} seems to restate the likes, and is kept only because {} names it. If it does, every score is "
                 "too high.",
                 file.name, shown(attribute.name), file.option("types")));
      omission = {};
      continue;
    }
    const auto entries = std::count(omission.choices.begin(), omission.choices.end(), true);
    const bool partly = entries > 0 && entries < std::ssize(attribute.choices);
    names.push_back(partly ? format("{} ({})", attribute.name, counted(entries, "entry", "entries")) : attribute.name);
    if (way_out.empty()) way_out = format(" Naming a column in {} keeps it.", file.option("types"));
  }
  if (names.empty()) return;
  note_restated(file, format("the column{} {}", names.size() > 1 ? "s" : "", listed(names, 8)), notes, way_out);
  omit_values(omissions, community.schema, community.side.profiles);
}

/// Takes out the links that restate the likes, and returns how many they were. Both ends of `links` are numbered like
/// `rows`. Each direction is judged alone, since items may be numbered like users and would then blur together.
std::size_t erase_restating_links(std::vector<Pair>& links, const std::vector<int>& rows, const Sparse& likes) {
  std::size_t erased = 0;
  for (const auto& [from, to] : {std::pair(&Pair::left, &Pair::right), std::pair(&Pair::right, &Pair::left)}) {
    std::vector<Placed> entries;
    entries.reserve(links.size());
    for (const Pair& link : links) entries.push_back({rows[link.*from], link.*to});
    const std::vector<bool> restating =
        restating_traits(placed_matrix(likes.rows(), std::ssize(rows), entries, false), likes);
    erased += std::erase_if(links, [&, end = to](const Pair& link) { return restating[link.*end]; });
  }
  return erased;
}

/// The columns of `matrix` that are not `omitted`, numbered anew.
Sparse without_columns(const Sparse& matrix, const std::vector<bool>& omitted) {
  std::vector<int> place;
  int kept = 0;
  place.reserve(omitted.size());
  for (const bool gone : omitted) place.push_back(gone ? -1 : kept++);
  return sparse_rows(matrix.rows(), kept, [&](Index row, const auto& add) {
    for (Sparse::InnerIterator entry(matrix, row); entry; ++entry) {
      if (place[entry.index()] >= 0) add(place[entry.index()], entry.value());
    }
  });
}

IdMap without_ids(const IdMap& ids, const std::vector<bool>& omitted) {
  IdMap kept;
  for (int number = 0; number < ids.size(); ++number) {
    if (!omitted[number]) kept.add(ids[number]);
  }
  return kept;
}

}  // namespace

void add_attributes(const Input& file, const LikesFile& likes, ColdStartData& data, Notes& notes) {
  Community& community = data.community;
  const std::vector<std::size_t> taken = columns_of_likes(file, likes);
  Attributes attributes = read_attributes(file, notes, taken);
  const std::vector<int> rows = community_rows(attributes.users, file, likes, notes);
  if (community.likes.rows() >= least_users_to_hide_values) {
    const std::vector<std::string> names = hide_rare_values(attributes);
    if (!names.empty()) note_rare(file, format("the values of {}", listed(names, 8)), notes);
  }
  for (std::size_t user = 0; user < rows.size(); ++user) {
    if (rows[user] >= 0) community.side.profiles[rows[user]] = std::move(attributes.profiles[user]);
  }
  community.schema = std::move(attributes.schema);
  omit_restating_attributes(file, attributes.stated, !taken.empty(), data, notes);

  data.names.schema = community.schema;
  IdMap names;
  for (const Attribute& attribute : community.schema) names.add(attribute.name);
  const std::vector<int> order = canonical_order(names);
  reorder_attributes(community, order);
  data.file_order = places_in(order);
}

void add_links(const Input& file, const LikesFile& likes, ColdStartData& data, Notes& notes) {
  std::optional<Pairs> links = read_side_pairs(read_links, file, likes, notes);
  if (!links) return note_restated(file, "all links", notes);
  IdMap& linked = links->left;
  std::vector<int> of_right;
  for (const std::string& id : links->right.ids()) of_right.push_back(linked.add(id));
  const std::vector<int> rows = community_rows(linked, file, likes, notes);
  for (Pair& link : links->entries) link.right = of_right[link.right];
  if (const std::size_t erased = erase_restating_links(links->entries, rows, data.community.likes); erased > 0) {
    if (links->entries.empty()) return note_restated(file, "all links", notes);
    note_restated(file, counted(static_cast<std::int64_t>(erased), "link"), notes);
  }

  // The users come first, and then those of their friends who have no like.
  IdMap people;
  for (const int user : canonical_order(likes.users)) {
    if (likes.row_of[user] >= 0) people.add(likes.users[user]);
  }
  std::vector<Placed> entries;
  std::vector<bool> befriended(linked.size());
  const auto add = [&](int from, int to) {
    if (from == to || rows[from] < 0) return;
    befriended[to] = true;
    entries.push_back({rows[from], to});
  };
  for (const Pair& link : links->entries) {
    add(link.left, link.right);
    add(link.right, link.left);
  }
  std::vector<int> person(linked.size());
  for (const int friend_id : canonical_order(linked)) {
    if (befriended[friend_id]) person[friend_id] = people.add(linked[friend_id]);
  }
  for (Placed& entry : entries) entry.column = person[entry.column];
  data.community.side.links = placed_matrix(data.community.likes.rows(), people.size(), entries, false);
  data.names.people = std::move(people);
}

void add_tags(const Input& file, const LikesFile& likes, ColdStartData& data, Notes& notes) {
  const std::optional<Pairs> tags = read_side_pairs(read_tags, file, likes, notes);
  if (!tags) return note_restated(file, "all tags", notes);
  const Index users = data.community.likes.rows();
  const std::vector<int> rows = community_rows(tags->left, file, likes, notes);
  IdMap names = tags->right;
  const std::vector<int> columns = put_in_canonical_order(names);
  std::vector<Placed> entries;
  entries.reserve(tags->entries.size());
  std::vector<int> holders(names.size());
  for (const Pair& tag : tags->entries) {
    entries.push_back({rows[tag.left], columns[tag.right], tag.weight});
    ++holders[columns[tag.right]];
  }
  const Sparse matrix = placed_matrix(users, names.size(), entries, true);

  std::vector<bool> omitted = restating_traits(matrix, data.community.likes);
  const auto restating = std::count(omitted.begin(), omitted.end(), true);
  if (restating > 0) note_restated(file, restating == names.size() ? "all tags" : counted(restating, "tag"), notes);
  int rare = 0;
  for (int tag = 0; tag < names.size() && users >= least_users_to_hide_values; ++tag) {
    if (omitted[tag] || holders[tag] > 1) continue;
    omitted[tag] = true;
    rare += holders[tag];
  }
  if (rare > 0) note_rare(file, counted(rare, "tag"), notes);
  data.community.side.tags = without_columns(matrix, omitted);
  data.names.tags = without_ids(names, omitted);
}

}  // namespace kindling
