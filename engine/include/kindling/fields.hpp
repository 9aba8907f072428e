#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

/// Lists a result's members once. Its JSON, its table columns and its TypeScript type all follow from the list.
#define KINDLING_FIELDS(Type, ...)                              \
  static constexpr std::string_view type_name = #Type;          \
  static constexpr std::string_view field_names = #__VA_ARGS__; \
  auto fields() { return std::tie(__VA_ARGS__); }               \
  auto fields() const { return std::tie(__VA_ARGS__); }

namespace kindling {

template <class Type>
concept HasFields = requires { Type::field_names; };

/// An empty `std::optional` is left out of JSON and of tables. An empty one of these is there, as null.
template <class Value>
struct Nullable : std::optional<Value> {
  using std::optional<Value>::optional;
};

/// An enumeration beside which `spellings` lists its enumerators, in their order.
template <class Enum>
concept Spelled = requires(Enum value) { spellings(value); };

template <Spelled Enum>
std::string name_of(Enum value) {
  return spellings(value).at(static_cast<std::size_t>(value));
}

}  // namespace kindling
