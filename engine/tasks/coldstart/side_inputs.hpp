#pragma once

#include "tasks/coldstart/inputs.hpp"

namespace kindling {

/// The interactions, as far as the readers of side information need them.
struct LikesFile {
  const Input& input;
  Reading reading;
  IdMap users;
  std::vector<int> row_of{};  ///< by their number in `users`; -1 without a like
};

// Each adds one kind to `data`, which has its likes. What restates the likes is left out, as is a value that only one
// user has, and a kind of which nothing is left counts as not given.

void add_attributes(const Input& file, const LikesFile& likes, ColdStartData& data, Notes& notes);
void add_links(const Input& file, const LikesFile& likes, ColdStartData& data, Notes& notes);
void add_tags(const Input& file, const LikesFile& likes, ColdStartData& data, Notes& notes);

}  // namespace kindling
