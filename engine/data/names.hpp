#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kindling {

/// What a column's name says that it holds.
enum class Role : std::uint8_t { unknown, user, item, rating, count, tag, partner, title, label, id, time, unused };

struct NamedRole {
  Role role = Role::unknown;
  int strength = 0;  ///< "user" and "movieId" say more than "name" and "movie"
};

NamedRole role_of(std::string_view name);

inline bool is_value_role(Role role) { return role == Role::rating || role == Role::count; }

/// "Age", "gender" and the like.
bool is_attribute_name(std::string_view name);

/// "Total", "average" and the like.
bool is_summary_name(std::string_view name);

/// "bookrating" from "Book-Rating", so that spellings of one name compare equal.
std::string name_key(std::string_view name);

/// "zip" and "code" from "zipCode" or "Zip code".
std::vector<std::string> words_of(std::string_view name);

/// Whether any word of `name` is among the `words`, which have a space between them.
bool has_word(std::string_view name, std::string_view words);

}  // namespace kindling
