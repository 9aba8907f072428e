#pragma once

#include "coldstart/model/assemble.hpp"
#include "data/matching.hpp"

namespace kindling {

/// The users of the likes, of whom those with a like get a row.
struct LikingUsers {
  NamedIds all;
  std::vector<int> row_of;  ///< by their number in `all`; -1 without a like
  int count = 0;
  bool hide_rare_values = true;
};

// Each adds one kind to `data`, which has its likes. What restates the likes is left out, as is a value that only one
// user has, and a kind of which nothing is left counts as not given. So do links or tags with no entry.

void add_attributes(Attributes attributes, const LikingUsers& likes, ColdStartData& data, Notes& notes);
void add_links(Pairs links, const LikingUsers& likes, ColdStartData& data, Notes& notes);
void add_tags(const Pairs& tags, const LikingUsers& likes, ColdStartData& data, Notes& notes);

void note_restated(const std::string& name, const std::string& what, Notes& notes, const std::string& way_out = {});

}  // namespace kindling
