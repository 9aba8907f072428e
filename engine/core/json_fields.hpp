#pragma once

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "kindling/fields.hpp"
#include "kindling/id_map.hpp"
#include "kindling/json.hpp"
#include "kindling/results.hpp"

namespace kindling {

// Typed results as JSON and back, from their `KINDLING_FIELDS`. A number that is not finite is null.

template <class Type, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class Type>
concept DeclaresOptions = requires(Type& value, Options& options) { value.declare(options); };

/// Takes the first name off a struct's `field_names`. A last underscore only keeps a name apart from a keyword.
std::string take_field_name(std::string_view& names);

/// Calls `visit(name, member)` for each field.
template <class Struct, class Visit>
void for_each_field(Struct& value, const Visit& visit) {
  std::string_view names = Struct::field_names;
  std::apply([&](auto&... members) { (visit(take_field_name(names), members), ...); }, value.fields());
}

/// The numbers and choices that have a value, and the flags that are set, by their options' names.
Json settings_json(const std::vector<OptionSpec>& options);

Json to_json_value(const Rows& matrix);
Json to_json_value(const Shares& shares);
inline Json to_json_value(const IdMap& ids) { return ids.ids(); }

template <class Value>
Json to_json_value(const Value& value) {
  if constexpr (HasFields<Value>) {
    Json object = Json::object();
    for_each_field(value, [&]<class Member>(const std::string& name, const Member& member) {
      if constexpr (is_a<Member, std::optional>) {
        if (!member) return;
      }
      object[name] = to_json_value(member);
    });
    return object;
  } else if constexpr (DeclaresOptions<Value>) {
    return settings_json(options_of(value));
  } else if constexpr (is_a<Value, std::optional> || is_a<Value, Nullable>) {
    return value ? to_json_value(*value) : Json();
  } else if constexpr (is_a<Value, std::vector>) {
    Json entries = Json::array();
    for (const auto& entry : value) entries.push_back(to_json_value(entry));
    return entries;
  } else if constexpr (Spelled<Value>) {
    return name_of(value);
  } else {
    return value;
  }
}

/// JSON that is not of the shape asked for. The library's own exceptions mean the same.
class JsonShapeError : public std::runtime_error {
 public:
  explicit JsonShapeError(const Json& found) : std::runtime_error("a value cannot be " + dumped(found).substr(0, 40)) {}
};

void read_json_value(const Json& json, Rows& matrix);
void read_json_value(const Json& json, IdMap& ids);

/// A field that `json` lacks keeps its value.
template <class Value>
void read_json_value(const Json& json, Value& value) {
  if constexpr (HasFields<Value>) {
    if (!json.is_object()) throw JsonShapeError(json);
    for_each_field(value, [&](const std::string& name, auto& member) {
      if (const auto found = json.find(name); found != json.end()) read_json_value(*found, member);
    });
  } else if constexpr (DeclaresOptions<Value>) {
    Options options;
    value.declare(options);
    options.restore(json);
  } else if constexpr (is_a<Value, std::optional> || is_a<Value, Nullable>) {
    if (!json.is_null()) read_json_value(json, value.emplace());
  } else if constexpr (is_a<Value, std::vector>) {
    value.clear();
    for (const Json& entry : json.get_ref<const Json::array_t&>()) read_json_value(entry, value.emplace_back());
  } else if constexpr (Spelled<Value>) {
    const auto names = spellings(value);
    const auto found = std::ranges::find(names, json.get<std::string>());
    if (found == names.end()) throw JsonShapeError(json);
    value = static_cast<Value>(found - names.begin());
  } else if constexpr (std::is_floating_point_v<Value>) {
    value = json.is_null() ? std::numeric_limits<Value>::quiet_NaN() : json.get<Value>();
  } else {
    if (json.is_number_float()) throw JsonShapeError(json);
    json.get_to(value);
  }
}

template <class Value>
Value from_json_value(const Json& json) {
  Value value{};
  read_json_value(json, value);
  return value;
}

}  // namespace kindling
