#include "coldstart/side/attribute_order.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "data/profiles.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {

void reorder_attributes(Community& community, std::span<const int> order) {
  if (std::ranges::is_sorted(order)) return;
  AttributeSchema before = std::exchange(community.schema, {});
  std::vector<int> place(order.size());
  for (const int attribute : order) {
    place[attribute] = static_cast<int>(community.schema.size());
    community.schema.push_back(std::move(before[attribute]));
  }
  for (Profile& profile : community.side.profiles) {
    for (AttributeValue& value : profile) value.attribute = place[value.attribute];
    tidy_profile(profile);
  }
}

void reorder_attributes(Recommender& recommender, std::span<const int> order) {
  if (std::ranges::is_sorted(order)) return;
  Encoder& encoder = recommender.encoder;
  std::vector<int> columns(encoder.width());
  std::iota(columns.begin(), columns.end(), 0);
  const std::vector<Encoder::Field> before = std::exchange(encoder.fields, {});
  for (const int attribute : order) {
    Encoder::Field field = before[attribute];
    const int first = columns_of(encoder.fields);
    std::iota(columns.begin() + first, columns.begin() + first + field.width, field.first);
    field.first = first;
    encoder.fields.push_back(std::move(field));
  }
  encoder.scale = Floats(encoder.scale(columns));
  encoder.centre = Floats(encoder.centre(std::vector(columns.begin(), columns.begin() + encoder.table_width())));
  // The neighbours have no entries in the table's columns, so only the weights are left.
  for (Chain& chain : recommender.weights.terms) {
    if (const Rows* dense = std::get_if<Rows>(&chain.front())) {
      chain.front() = Rows((*dense)(columns, Eigen::placeholders::all));
    } else {
      chain.front() =
          picked_rows(std::get<Sparse>(chain.front()), std::ssize(columns), [&](Index row) { return columns[row]; });
    }
  }
}

}  // namespace kindling
