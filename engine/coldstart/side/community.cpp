#include "coldstart/side/community.hpp"

#include "coldstart/side/encoder.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// `person` renumbers the people, with -1 for those who are gone.
SideInfo side_of(const SideInfo& side, std::span<const int> users, const std::vector<int>& person, Index people) {
  SideInfo picked;
  for (const int user : users) picked.profiles.push_back(side.profiles[user]);
  picked.links = sparse_rows(std::ssize(users), people, [&](Index row, const auto& add) {
    for (Sparse::InnerIterator link(side.links, users[row]); link; ++link) {
      if (person[link.index()] >= 0) add(person[link.index()], link.value());
    }
  });
  picked.tags = picked_rows(side.tags, std::ssize(users), [&](Index row) { return users[row]; });
  return picked;
}

}  // namespace

SideInfo SideInfo::slice(Index first, Index count) const {
  const auto row_of = [first](Index row) { return first + row; };
  return {.profiles = {profiles.begin() + first, profiles.begin() + first + count},
          .links = picked_rows(links, count, row_of),
          .tags = picked_rows(tags, count, row_of)};
}

Index Community::filled_width() const {
  // With more choices, most are too rare to be centred.
  constexpr Index most_centred_choices = 50;
  Index width = 0;
  for (const Attribute& attribute : schema) {
    const Index own = attribute.kind == AttributeKind::number ? ramps_a_number : std::ssize(attribute.choices);
    if (own <= most_centred_choices) width += own;
  }
  return width;
}

HeldOut hold_out(const Community& community, std::span<const int> users) {
  std::vector<int> person(std::max(community.likes.rows(), community.side.links.cols()));
  for (const int user : users) person[user] = -1;
  std::vector<int> kept;
  int people = 0;
  for (int before = 0; before < std::ssize(person); ++before) {
    if (person[before] < 0) continue;
    person[before] = people++;
    if (before < community.likes.rows()) kept.push_back(before);
  }
  if (!community.has_links()) people = 0;

  const auto likes_of = [&](std::span<const int> rows) {
    return picked_rows(community.likes, std::ssize(rows), [&](Index row) { return rows[row]; });
  };
  return {.known = {.schema = community.schema,
                    .likes = likes_of(kept),
                    .side = side_of(community.side, kept, person, people)},
          .side = side_of(community.side, users, person, people),
          .likes = likes_of(users)};
}

Floats like_rates(const Sparse& likes) {
  return (column_sizes(likes).array() + 0.5F) / static_cast<float>(likes.rows() + 1);
}

}  // namespace kindling
