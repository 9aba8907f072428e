#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "data/id_map.hpp"
#include "kindling/message.hpp"
#include "kindling/options.hpp"
#include "reading/input.hpp"

namespace kindling {

/// Yes/no columns are categories. A user may have several values of a list.
enum class AttributeKind : std::uint8_t { category, number, list };

struct Attribute {
  std::string name;
  AttributeKind kind = AttributeKind::category;
  std::vector<std::string> choices{};  ///< of a category or a list, in the order in which a form offers them
  double low = 0;                      ///< of a number, as seen
  double high = 0;
  bool whole = false;  ///< whether every number seen was whole
};

using AttributeSchema = std::vector<Attribute>;

struct AttributeValue {
  int attribute = 0;
  int choice = -1;  ///< -1 for a number
  double number = 0;
};

/// What is known of one user. A missing value has no entry. In the order of the schema and its choices.
using Profile = std::vector<AttributeValue>;

struct Attributes {
  AttributeSchema schema;
  IdMap users;
  std::vector<Profile> profiles;      ///< one a user
  std::vector<std::string> stated{};  ///< the attributes whose type was given
};

/// Works out the schema. Id-like and free-text columns are left out, with a note. So are those that vary within a user
/// and the `taken` ones, which hold the likes; after that the schema may be empty.
Attributes read_attributes(const Input& input, Notes& notes, const std::vector<std::size_t>& taken = {});

/// New users under a known schema. Unknown columns and values are counted and noted.
Attributes read_attributes(const Input& input, const AttributeSchema& schema, Notes& notes);

/// One typed-in user. An unknown name or value throws a `DataError` that lists the valid ones.
Profile parse_profile(const NamedValues& values, const AttributeSchema& schema);

}  // namespace kindling
