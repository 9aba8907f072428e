#pragma once

#include <span>

#include "coldstart/scoring/recommender.hpp"

namespace kindling {

// A fit takes the attributes in the order of their names, so that the order of a file's columns cannot change the
// model. People see them in the file's order. Each `order` lists the old numbers in their new order.

void reorder_attributes(Community& community, std::span<const int> order);
void reorder_attributes(Recommender& recommender, std::span<const int> order);

}  // namespace kindling
