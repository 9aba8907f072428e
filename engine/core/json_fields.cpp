#include "core/json_fields.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace kindling {

std::string take_field_name(std::string_view& names) {
  std::string_view name = names.substr(0, names.find(','));
  names.remove_prefix(std::min(names.size(), name.size() + std::string_view(", ").size()));
  if (name.ends_with('_')) name.remove_suffix(1);
  return std::string(name);
}

Json settings_json(const std::vector<OptionSpec>& options) {
  Json settings = Json::object();
  for (const OptionSpec& option : options) {
    if (option.default_value.empty()) continue;
    const double number = parse_number(option.default_value).value_or(NAN);
    if (option.kind == OptionKind::flag) settings[option.name] = true;
    if (option.kind == OptionKind::choice) settings[option.name] = option.default_value;
    if (option.kind == OptionKind::number) settings[option.name] = number;
    if (option.kind == OptionKind::integer) settings[option.name] = static_cast<int>(number);
  }
  return settings;
}

Json to_json_value(const Rows& matrix) {
  Json rows = Json::array();
  for (const auto& row : matrix.rowwise()) {
    Json& cells = rows.emplace_back(Json::array());
    for (const float value : row) cells.push_back(std::isnan(value) ? Json() : Json(value));
  }
  return rows;
}

Json to_json_value(const Shares& shares) {
  Json parts = Json::array();
  for (const auto& [name, value] : shares) parts.push_back({{"name", name}, {"value", value}});
  return parts;
}

void read_json_value(const Json& json, Rows& matrix) {
  matrix = Rows(std::ssize(json), json.empty() ? 0 : std::ssize(json.front()));
  for (Index row = 0; row < matrix.rows(); ++row) {
    for (Index column = 0; column < matrix.cols(); ++column)
      read_json_value(json.at(row).at(column), matrix(row, column));
  }
}

void read_json_value(const Json& json, IdMap& ids) {
  for (const Json& id : json) ids.add(id.get<std::string>());
}

}  // namespace kindling
