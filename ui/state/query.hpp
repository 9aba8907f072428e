#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kindling/options.hpp"

/// Settings, profiles and URL queries are all names with values, where a name may repeat.
namespace kindling::ui {

NamedValues parse_query(std::string_view query);
std::string to_query(const NamedValues& values);

std::vector<std::string> values_of(const NamedValues& values, std::string_view name);
std::optional<std::string> value_of(const NamedValues& values, std::string_view name);
/// `base`, in which every name that `changes` has takes its values from there.
NamedValues overlaid(NamedValues base, const NamedValues& changes);
/// Gives `name` one value, or none if `value` is empty.
void assign(NamedValues& values, const std::string& name, const std::string& value);
/// Adds the pair, or removes it if it is there.
void toggle(NamedValues& values, const std::string& name, const std::string& value);
bool holds(const NamedValues& values, const std::string& name, const std::string& value);

std::vector<std::string> split(std::string_view text, char separator);

}  // namespace kindling::ui
