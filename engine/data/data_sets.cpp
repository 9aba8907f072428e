// The ways to make a data set in a program.

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "data/choices.hpp"
#include "data/profiles.hpp"
#include "kindling/data.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

/// Everything that people gave for one attribute.
struct GivenValues {
  std::vector<double> numbers{};
  IdMap keys{};
  std::vector<std::string> choices{};  ///< the first spelling of each key
  std::size_t count = 0;
  int last_person = -1;
  bool several_a_person = false;

  void add(const Fact& fact, int person) {
    ++count;
    several_a_person = several_a_person || std::exchange(last_person, person) == person;
    if (fact.number) numbers.push_back(*fact.number);
    if (keys.add(choice_key(fact.text)) == std::ssize(choices)) choices.push_back(fact.text);
  }

  Attribute typed(const std::string& name) {
    if (numbers.size() == count && !several_a_person) {
      const auto [low, high] = std::ranges::minmax(numbers);
      const bool whole = std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); });
      return {name, AttributeKind::number, {}, low, high, whole};
    }
    sort_choices(choices);
    keys = {};
    for (const std::string& choice : choices) keys.add(choice_key(choice));
    return {name, several_a_person ? AttributeKind::list : AttributeKind::category, choices};
  }
};

}  // namespace

Ratings make_ratings(const Eigen::Ref<const Matrix>& matrix) {
  Ratings ratings;
  for (int user = 0; user < matrix.rows(); ++user) ratings.users.add(std::to_string(user + 1));
  for (int item = 0; item < matrix.cols(); ++item) {
    ratings.items.add(std::to_string(item + 1));
    for (int user = 0; user < matrix.rows(); ++user) {
      if (!std::isnan(matrix(user, item)))
        ratings.entries.push_back({user, item, static_cast<float>(matrix(user, item))});
    }
  }
  return ratings;
}

void Titles::add(std::string_view item, std::string title) {
  const int number = items.add(item);
  texts.resize(static_cast<std::size_t>(items.size()));
  texts[number] = std::move(title);
}

Fact::Fact(std::string attribute, double value) : name(std::move(attribute)), text(format("{}", value)), number(value) {
  if (!std::isfinite(value)) throw DataError(format("{} is {}. Leave out a value that is missing.", name, text));
}

Attributes make_attributes(const std::vector<Person>& people) {
  Attributes attributes;
  IdMap names;
  std::vector<GivenValues> given;
  for (const Person& person : people) {
    const int before = attributes.users.size();
    if (attributes.users.add(person.id) < before)
      throw DataError({attributes.name}, format("'{}' is listed twice.", person.id));
    for (const Fact& fact : person.facts) {
      const int attribute = names.add(fact.name);
      given.resize(static_cast<std::size_t>(names.size()));
      given[attribute].add(fact, before);
    }
  }
  for (int attribute = 0; attribute < names.size(); ++attribute)
    attributes.schema.push_back(given[attribute].typed(names[attribute]));

  for (const Person& person : people) {
    Profile& profile = attributes.profiles.emplace_back();
    for (const Fact& fact : person.facts) {
      const int attribute = *names.find(fact.name);
      const bool is_number = attributes.schema[attribute].kind == AttributeKind::number;
      profile.push_back(is_number ? AttributeValue{attribute, -1, *fact.number}
                                  : AttributeValue{attribute, *given[attribute].keys.find(choice_key(fact.text))});
    }
    tidy_profile(profile);
  }
  return attributes;
}

}  // namespace kindling
