#include "data/rare_values.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "data/profiles.hpp"

namespace kindling {
namespace {

/// The number with the fewest digits that lies strictly between the two.
double roundest_between(double one, double other) {
  const double middle = (one / 2) + (other / 2);
  for (int decimals = 0; decimals < 16; ++decimals) {
    const double round = parse_number(format("{:.{}e}", middle, decimals)).value_or(middle);
    if (round > std::min(one, other) && round < std::max(one, other)) return round;
  }
  return middle;
}

void narrow_range(Attribute& attribute, std::vector<double>& numbers) {
  std::ranges::sort(numbers);
  attribute.low = impersonal_number(numbers, 0);
  attribute.high = std::max(impersonal_number(numbers, numbers.size() - 1), attribute.low);
  attribute.whole =
      attribute.whole && attribute.low == std::floor(attribute.low) && attribute.high == std::floor(attribute.high);
}

}  // namespace

double impersonal_number(std::span<const double> sorted, std::size_t place) {
  const auto is_shared = [&](std::size_t at) {
    return (at > 0 && sorted[at - 1] == sorted[at]) || (at + 1 < sorted.size() && sorted[at + 1] == sorted[at]);
  };
  const bool upwards = 2 * place + 1 < sorted.size();
  const auto inward = [&](std::size_t at) { return upwards ? at + 1 : at - 1; };
  if (is_shared(place)) return sorted[place];
  if (sorted.size() > 2 && (place == 0 || place + 1 == sorted.size())) place = inward(place);
  for (const std::size_t near : {place, inward(place)}) {
    if (is_shared(near)) return sorted[near];
  }
  return roundest_between(sorted[place], sorted[inward(place)]);
}

std::vector<std::string> hide_rare_values(Attributes& attributes) {
  AttributeSchema& schema = attributes.schema;
  std::vector<std::vector<int>> holders;
  for (const Attribute& attribute : schema) holders.emplace_back(attribute.choices.size());
  for (const Profile& profile : attributes.profiles) {
    for (const AttributeValue& value : profile) {
      if (value.choice >= 0) ++holders[value.attribute][value.choice];
    }
  }
  std::vector<std::vector<double>> numbers = numbers_by_attribute(schema, attributes.profiles);

  std::vector<std::string> names;
  std::vector<Omission> omissions(schema.size());
  for (std::size_t index = 0; index < schema.size(); ++index) {
    Omission& omission = omissions[index];
    for (const int count : holders[index]) omission.choices.push_back(count < 2);
    if (schema[index].kind == AttributeKind::number) {
      omission.whole = numbers[index].size() < 2;
      if (!omission.whole) narrow_range(schema[index], numbers[index]);
    }
    if (omission.any()) names.push_back(schema[index].name);
  }
  omit_values(omissions, schema, attributes.profiles);
  return names;
}

}  // namespace kindling
