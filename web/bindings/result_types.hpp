#pragma once

#include "core/json_fields.hpp"
#include "core/text.hpp"

namespace kindling {

/// The TypeScript type of what `to_json_value` makes of a `Value`. The structs that it names are added to `structs`,
/// each as a list of `{name, type, optional}`.
template <class Value>
std::string typescript_type(Json& structs) {
  if constexpr (HasFields<Value>) {
    Json fields = Json::array();
    const Value defaults{};
    for_each_field(defaults, [&]<class Member>(const std::string& name, const Member& member) {
      std::string type = typescript_type<Member>(structs);
      // A number that may be missing starts as NaN, which is null in JSON.
      if constexpr (std::is_floating_point_v<Member>) type += std::isnan(member) ? " | null" : "";
      fields.push_back({{"name", name}, {"type", type}, {"optional", is_a<Member, std::optional>}});
    });
    structs[std::string(Value::type_name)] = std::move(fields);
    return std::string(Value::type_name);
  } else if constexpr (DeclaresOptions<Value>) {
    return "Record<string, string | number>";
  } else if constexpr (std::is_same_v<Value, Shares>) {
    return "{ name: string; value: number }[]";
  } else if constexpr (std::is_same_v<Value, Rows>) {
    return "(number | null)[][]";
  } else if constexpr (is_a<Value, std::optional>) {
    return typescript_type<typename Value::value_type>(structs);
  } else if constexpr (is_a<Value, Nullable>) {
    return typescript_type<typename Value::value_type>(structs) + " | null";
  } else if constexpr (is_a<Value, std::vector>) {
    return format("Array<{}>", typescript_type<typename Value::value_type>(structs));
  } else if constexpr (Spelled<Value>) {
    std::string choices;
    for (const char* const name : spellings(Value{})) choices += format("{}'{}'", choices.empty() ? "" : " | ", name);
    return choices;
  } else {
    static_assert(std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>);
    return std::is_same_v<Value, bool> ? "boolean" : std::is_arithmetic_v<Value> ? "number" : "string";
  }
}

/// `Results` and the structs within them, by name.
template <class... Results>
Json result_types() {
  Json structs = Json::object();
  (typescript_type<Results>(structs), ...);
  return structs;
}

}  // namespace kindling
