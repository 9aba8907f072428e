#pragma once

#include <span>

#include "kindling/data.hpp"

namespace kindling {

// A model is handed on, so it must not keep a value that points to one person.

/// Among fewer users nearly every value is rare, and nothing would be left to learn from.
inline constexpr int least_users_to_hide_values = 20;

/// Leaves out the choices that one user alone has, and the attributes of which nothing is left. A number's range is
/// narrowed until neither end is one user's own. Returns the names of the attributes that lost a value.
std::vector<std::string> hide_rare_values(Attributes& attributes);

/// A number close to `sorted[place]` that either several users have or none. `sorted` has an entry a user, and at
/// least two. The search goes towards the middle, so it does not show how far out the extremes lie.
double impersonal_number(std::span<const double> sorted, std::size_t place);

}  // namespace kindling
