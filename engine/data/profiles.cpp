#include "data/profiles.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "data/choices.hpp"
#include "data/names.hpp"
#include "kindling/error.hpp"

namespace kindling {

ChoiceFinder::ChoiceFinder(const Attribute& attribute) : attribute_(attribute) {
  for (std::size_t i = 0; i < attribute.choices.size(); ++i) {
    if (keys_.add(choice_key(attribute.choices[i])) == std::ssize(choices_)) choices_.push_back(static_cast<int>(i));
  }
}

ChoiceFinder::Found ChoiceFinder::find(std::string_view text) const {
  Found found;
  // An entry may itself hold a comma, so the weaker marks split only what is still unknown.
  std::vector<std::string_view> unknown{text};
  for (const std::string_view mark : {"", "|", ";", ","}) {
    if (!mark.empty() && attribute_.kind != AttributeKind::list) break;
    for (const std::string_view rest : std::exchange(unknown, {})) {
      for (const std::string_view part : split_at(rest, mark)) {
        const auto choice = find_one(part);
        if (choice) found.choices.push_back(*choice);
        if (!choice && !is_missing_mark(part)) unknown.push_back(part);
      }
    }
  }
  if (!unknown.empty()) found.unknown = unknown.front();
  return found;
}

std::optional<int> ChoiceFinder::find_one(std::string_view text) const {
  if (const auto key = keys_.find(choice_key(text))) return choices_[*key];
  const auto flag_of = [](std::string_view word) {
    return word == "1" || word == "0" ? word == "1" : parse_yes_no(word);
  };
  for (std::size_t i = 0; attribute_.choices.size() <= 2 && i < attribute_.choices.size(); ++i) {
    if (flag_of(text) && flag_of(text) == flag_of(attribute_.choices[i])) return static_cast<int>(i);
  }
  return std::nullopt;
}

std::vector<std::string> attribute_names(const AttributeSchema& schema) {
  std::vector<std::string> names;
  for (const Attribute& attribute : schema) names.push_back(attribute.name);
  return names;
}

std::optional<int> find_attribute(const AttributeSchema& schema, std::string_view name) {
  auto found = std::ranges::find(schema, name, &Attribute::name);
  const std::string key = name_key(name);
  if (found == schema.end() && !key.empty()) {
    found = std::ranges::find(schema, key, [](const Attribute& attribute) { return name_key(attribute.name); });
  }
  return found == schema.end() ? std::nullopt : std::optional(static_cast<int>(found - schema.begin()));
}

void tidy_profile(Profile& profile) {
  const auto key = [](const AttributeValue& value) { return std::pair(value.attribute, value.choice); };
  if (!std::ranges::is_sorted(profile, {}, key)) std::ranges::sort(profile, {}, key);
  const auto same = [&](const AttributeValue& a, const AttributeValue& b) { return key(a) == key(b); };
  profile.erase(std::unique(profile.begin(), profile.end(), same), profile.end());
}

std::vector<std::vector<double>> numbers_by_attribute(const AttributeSchema& schema,
                                                      std::span<const Profile> profiles) {
  std::vector<std::vector<double>> numbers(schema.size());
  for (const Profile& profile : profiles) {
    for (const AttributeValue& value : profile) {
      if (value.choice < 0) numbers[value.attribute].push_back(value.number);
    }
  }
  return numbers;
}

void omit_values(std::span<const Omission> omissions, AttributeSchema& schema, std::span<Profile> profiles) {
  if (std::ranges::none_of(omissions, &Omission::any)) return;
  AttributeSchema kept;
  std::vector<int> new_attribute(schema.size(), -1);
  std::vector<std::vector<int>> new_choice(schema.size());
  for (std::size_t index = 0; index < schema.size(); ++index) {
    const Omission& omission = omissions[index];
    Attribute& attribute = schema[index];
    for (std::string& choice : std::exchange(attribute.choices, {})) {
      const bool omitted = !omission.choices.empty() && omission.choices[new_choice[index].size()];
      new_choice[index].push_back(omitted ? -1 : static_cast<int>(attribute.choices.size()));
      if (!omitted) attribute.choices.push_back(std::move(choice));
    }
    if (omission.whole || (attribute.kind != AttributeKind::number && attribute.choices.empty())) continue;
    new_attribute[index] = static_cast<int>(kept.size());
    kept.push_back(std::move(attribute));
  }
  schema = std::move(kept);
  for (Profile& profile : profiles) {
    for (const AttributeValue& value : std::exchange(profile, {})) {
      const int choice = value.choice < 0 ? -1 : new_choice[value.attribute][value.choice];
      if (new_attribute[value.attribute] >= 0 && (value.choice < 0 || choice >= 0))
        profile.push_back({new_attribute[value.attribute], choice, value.number});
    }
  }
}

Profile parse_profile(const NamedValues& values, const AttributeSchema& schema) {
  Profile profile;
  std::vector<std::optional<ChoiceFinder>> finders(schema.size());
  for (const auto& [name, text] : values) {
    const auto index = find_attribute(schema, name);
    if (!index) {
      throw DataError(format("There is no attribute {}. The model has {}.", shown(name),
                             schema.empty() ? "none" : listed(attribute_names(schema))));
    }
    if (is_missing_mark(text)) continue;
    const Attribute& attribute = schema[*index];
    if (attribute.kind != AttributeKind::list && std::ranges::count(profile, *index, &AttributeValue::attribute) > 0) {
      throw DataError(format("{} is given twice, but takes one value.", shown(attribute.name)));
    }
    if (attribute.kind == AttributeKind::number) {
      auto number = parse_decimal(without_unit(text), DecimalMark::point);
      if (!number) number = parse_decimal(without_unit(text), DecimalMark::comma);
      if (!number || std::abs(*number) > 1e15) {
        throw DataError(format("{} is {}, but must be a number. Those seen run from {} to {}.", attribute.name,
                               shown(text), attribute.low, attribute.high));
      }
      profile.push_back({*index, -1, *number});
      continue;
    }
    if (!finders[*index]) finders[*index].emplace(attribute);
    const auto found = finders[*index]->find(text);
    if (found.unknown) {
      throw DataError(format("{} has no value {}. Its values are: {}.", attribute.name, shown(*found.unknown),
                             listed(attribute.choices, 60)));
    }
    for (const int choice : found.choices) profile.push_back({*index, choice});
  }
  tidy_profile(profile);
  return profile;
}

}  // namespace kindling
