#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kindling/data.hpp"
#include "kindling/options.hpp"

namespace kindling {

/// Finds the choices of one attribute in the text of a cell or of a typed value.
class ChoiceFinder {
 public:
  struct Found {
    std::vector<int> choices{};
    std::optional<std::string> unknown{};  ///< the first entry that is no choice
  };

  explicit ChoiceFinder(const Attribute& attribute);

  Found find(std::string_view text) const;

 private:
  std::optional<int> find_one(std::string_view text) const;

  const Attribute& attribute_;
  IdMap keys_;
  std::vector<int> choices_;  ///< one a key
};

std::vector<std::string> attribute_names(const AttributeSchema& schema);

/// By its exact name, or else in any case and spacing.
std::optional<int> find_attribute(const AttributeSchema& schema, std::string_view name);

/// One typed-in user. An unknown name or value throws a `DataError` that lists the valid ones.
Profile parse_profile(const NamedValues& values, const AttributeSchema& schema);

/// Into the schema's order, each value once.
void tidy_profile(Profile& profile);

/// For each attribute, the numbers that the users gave.
std::vector<std::vector<double>> numbers_by_attribute(const AttributeSchema& schema, std::span<const Profile> profiles);

/// What to leave out of one attribute.
struct Omission {
  bool whole = false;
  std::vector<bool> choices{};  ///< one a choice, or none

  bool any() const { return whole || std::find(choices.begin(), choices.end(), true) != choices.end(); }
};

/// There is an omission for each attribute. One that loses all its choices goes too.
void omit_values(std::span<const Omission> omissions, AttributeSchema& schema, std::span<Profile> profiles);

}  // namespace kindling
