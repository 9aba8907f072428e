#pragma once

#include "coldstart/side/community.hpp"
#include "data/profiles.hpp"

namespace kindling {

// Side information that is a copy of the likes would give the held-out users' answers away, and a real newcomer
// has none of it. A copy goes item by item: a trait tells almost without fail who likes one item, and about that item
// alone. Side information that is merely strong speaks for many items at once, or less surely.

/// `traits` is users x tags, friends or entries of a list. For each column, whether it restates `likes`.
std::vector<bool> restating_traits(const Sparse& traits, const Sparse& likes);

/// What to leave out of each attribute. `namesakes` gives for each the item of the same name, or -1. `is_log` says
/// that the table is known to have had a column of items.
std::vector<Omission> restating_attributes(const Community& community, std::span<const int> namesakes, bool is_log);

}  // namespace kindling
