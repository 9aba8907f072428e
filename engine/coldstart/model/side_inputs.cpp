#include "coldstart/model/side_inputs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "coldstart/side/attribute_order.hpp"
#include "coldstart/side/restated_likes.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "data/id_order.hpp"
#include "data/matching.hpp"
#include "data/rare_values.hpp"
#include "kindling/error.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// The community's row for each id of a side file, or -1.
std::vector<int> community_rows(const IdMap& ids, const std::string& name, const LikingUsers& likes, Notes& notes) {
  const std::vector<int> matches = match_ids(likes.all, {ids, name}, "user", notes);
  std::vector<int> rows(ids.size(), -1);
  for (std::size_t user = 0; user < matches.size(); ++user) {
    if (matches[user] >= 0) rows[matches[user]] = likes.row_of[user];
  }
  return rows;
}

void note_rare(const std::string& name, const std::string& what, Notes& notes) {
  notes.add(
      format("{}: Left out {} that only one user has, so that the model does not point to a person.", name, what));
}

void omit_restating_attributes(const std::string& name, const std::vector<std::string>& stated, bool is_log,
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
                 name, shown(attribute.name), mention("attribute-types")));
      omission = {};
      continue;
    }
    const auto entries = std::count(omission.choices.begin(), omission.choices.end(), true);
    const bool partly = entries > 0 && entries < std::ssize(attribute.choices);
    names.push_back(partly ? format("{} ({})", attribute.name, counted(entries, "entry", "entries")) : attribute.name);
    if (way_out.empty()) way_out = format(" Naming a column in {} keeps it.", mention("attribute-types"));
  }
  if (names.empty()) return;
  note_restated(name, format("the column{} {}", names.size() > 1 ? "s" : "", listed(names, 8)), notes, way_out);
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

void note_restated(const std::string& name, const std::string& what, Notes& notes, const std::string& way_out) {
  notes.add(format("{}: Left out {} for restating the likes, of which a new user has none.{}", name, what, way_out));
}

void add_attributes(Attributes attributes, const LikingUsers& likes, ColdStartData& data, Notes& notes) {
  Community& community = data.community;
  const std::string& name = attributes.name;
  const std::vector<int> rows = community_rows(attributes.users, name, likes, notes);
  if (likes.hide_rare_values) {
    const std::vector<std::string> names = hide_rare_values(attributes);
    if (!names.empty()) note_rare(name, format("the values of {}", listed(names, 8)), notes);
  }
  for (std::size_t user = 0; user < rows.size(); ++user) {
    if (rows[user] >= 0) community.side.profiles[rows[user]] = std::move(attributes.profiles[user]);
  }
  community.schema = std::move(attributes.schema);
  omit_restating_attributes(name, attributes.stated, attributes.from_log, data, notes);

  data.names.schema = community.schema;
  IdMap names;
  for (const Attribute& attribute : community.schema) names.add(attribute.name);
  const std::vector<int> order = canonical_order(names);
  reorder_attributes(community, order);
  data.given_order = places_in(order);
}

void add_links(Pairs links, const LikingUsers& likes, ColdStartData& data, Notes& notes) {
  if (links.entries.empty()) return;
  const std::string& name = links.name;
  IdMap& linked = links.left;
  std::vector<int> of_right;
  for (const std::string& id : links.right.ids()) of_right.push_back(linked.add(id));
  const std::vector<int> rows = community_rows(linked, name, likes, notes);
  for (Pair& link : links.entries) link.right = of_right[link.right];
  if (const std::size_t erased = erase_restating_links(links.entries, rows, data.community.likes); erased > 0) {
    if (links.entries.empty()) return note_restated(name, "all links", notes);
    note_restated(name, counted(static_cast<std::int64_t>(erased), "link"), notes);
  }

  // The users come first, and then those of their friends who have no like.
  IdMap people;
  for (const int user : canonical_order(likes.all.ids)) {
    if (likes.row_of[user] >= 0) people.add(likes.all.ids[user]);
  }
  std::vector<Placed> entries;
  std::vector<bool> befriended(linked.size());
  const auto add = [&](int from, int to) {
    if (from == to || rows[from] < 0) return;
    befriended[to] = true;
    entries.push_back({rows[from], to});
  };
  for (const Pair& link : links.entries) {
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

void add_tags(const Pairs& tags, const LikingUsers& likes, ColdStartData& data, Notes& notes) {
  if (tags.entries.empty()) return;
  const std::string& name = tags.name;
  const Index users = data.community.likes.rows();
  const std::vector<int> rows = community_rows(tags.left, name, likes, notes);
  IdMap names = tags.right;
  const std::vector<int> columns = put_in_canonical_order(names);
  std::vector<Placed> entries;
  entries.reserve(tags.entries.size());
  // A user who alone gave a tag, and gave it twice, is still its only holder.
  std::vector<int> holders(names.size());
  std::vector<int> last_holder(names.size(), -1);
  for (const Pair& tag : tags.entries) {
    if (!std::isfinite(tag.weight) || tag.weight <= 0)
      throw DataError({name}, "A tag's count must be a number above 0.");
    entries.push_back({rows[tag.left], columns[tag.right], tag.weight});
    if (std::exchange(last_holder[columns[tag.right]], tag.left) != tag.left) ++holders[columns[tag.right]];
  }
  const Sparse matrix = placed_matrix(users, names.size(), entries, true);

  std::vector<bool> omitted = restating_traits(matrix, data.community.likes);
  const auto restating = std::count(omitted.begin(), omitted.end(), true);
  if (restating > 0) note_restated(name, restating == names.size() ? "all tags" : counted(restating, "tag"), notes);
  int rare = 0;
  for (int tag = 0; tag < names.size() && likes.hide_rare_values; ++tag) {
    if (omitted[tag] || holders[tag] > 1) continue;
    omitted[tag] = true;
    rare += holders[tag];
  }
  if (rare > 0) note_rare(name, counted(rare, "tag"), notes);
  data.community.side.tags = without_columns(matrix, omitted);
  data.names.tags = without_ids(names, omitted);
}

}  // namespace kindling
