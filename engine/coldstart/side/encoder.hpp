#pragma once

#include <span>
#include <vector>

#include "coldstart/settings.hpp"
#include "coldstart/side/community.hpp"

namespace kindling {

inline constexpr int ramps_a_number = 5;

/// Turns side information into rows of S'. Its columns are the attribute table's, then the people, then the tags.
struct Encoder {
  /// The columns of one attribute: one a choice, or for a number one ramp from 0 to 1 between each two knots, so
  /// that close values get close scores and the effect need not be a straight line.
  struct Field {
    int first = 0;
    int width = 0;
    std::vector<double> knots{};
  };

  std::vector<Field> fields{};
  Floats centre{};  ///< one a table column: taken off where the attribute is given, so a missing one counts as average
  Floats scale{};   ///< one a column
  Index people = 0;
  float link_length = 0;  ///< of a user's links as a vector
  float tag_length = 0;
  bool raw = false;  ///< links and tag counts as they are, as in the paper

  Index table_width() const { return centre.size(); }
  Index first_tag() const { return table_width() + people; }
  Index width() const { return scale.size(); }

  /// users x width
  Sparse encode(const SideInfo& newcomers) const;

  /// The same for the community's own users, each of whom is also linked to themselves.
  Sparse encode_known(const SideInfo& side) const;

  /// A row for each value: its part of the row of a user who has them all.
  Sparse encode_parts(const Profile& profile) const;

  /// A row for each value: that of a user of whom nothing else is known.
  Sparse encode_alone(std::span<const AttributeValue> values) const;
};

/// Lays the attributes side by side. `knots` has an entry for each, of which only the numbers' are used.
std::vector<Encoder::Field> table_fields(const AttributeSchema& schema, std::vector<std::vector<double>> knots);

inline int columns_of(const std::vector<Encoder::Field>& fields) {
  return fields.empty() ? 0 : fields.back().first + fields.back().width;
}

Encoder fit_encoder(const Community& community, const ColdStartPlan& plan, const Parameters& parameters);

}  // namespace kindling
