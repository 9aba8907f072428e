#pragma once

#include "coldstart/model/parts.hpp"

namespace kindling {

/// The data sets of a fit, matched by id and numbered in an order that does not depend on their own.
struct ColdStartData {
  Community community{};
  ColdStartNames names{};
  std::vector<int> given_order{};  ///< the community's attributes, in the order in which they were given
};

/// Throws a `UsageError` unless some was `given`, or the method needs none.
void require_side_information(bool given, ColdStartMethod method);

ColdStartData assemble(const Likes& likes, SideInformation side, const ColdStartPlan& plan, Notes& notes);

ColdStartCounts counts_of(const ColdStartData& data);

}  // namespace kindling
