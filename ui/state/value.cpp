#include "ui/state/value.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace kindling::ui {

Value Value::parse(std::string_view json) {
  Value value;
  value.json_ = std::make_shared<const Json>(Json::parse(json, nullptr, false));
  return value;
}

Value Value::part(const Json& json) const {
  Value value;
  value.json_ = {json_, &json};
  return value;
}

Value::operator bool() const { return json_ && !json_->is_null() && (!json_->is_boolean() || json_->get<bool>()); }

Value Value::operator[](const std::string& key) const {
  return json_ && json_->contains(key) ? part(json_->at(key)) : Value();
}

Value Value::at(std::size_t index) const {
  return json_ && json_->is_array() && index < json_->size() ? part(json_->at(index)) : Value();
}

std::vector<Value> Value::list() const {
  std::vector<Value> entries;
  if (!json_ || !json_->is_array()) return entries;
  for (const Json& entry : *json_) entries.push_back(part(entry));
  return entries;
}

std::vector<std::string> Value::keys() const {
  std::vector<std::string> names;
  if (!json_ || !json_->is_object()) return names;
  for (const auto& member : json_->items()) names.push_back(member.key());
  return names;
}

std::string Value::text() const {
  if (!json_ || json_->is_null()) return "";
  return json_->is_string() ? json_->get<std::string>() : json();
}

double Value::number() const { return json_ && json_->is_number() ? json_->get<double>() : NAN; }

std::vector<std::string> Value::texts() const {
  std::vector<std::string> entries;
  for (const Value& entry : list()) entries.push_back(entry.text());
  return entries;
}

NamedValues Value::named_values(const std::string& prefix) const {
  NamedValues values;
  for (const std::string& key : keys()) {
    const Value member = (*this)[key];
    for (const Value& entry : member.json_->is_array() ? member.list() : std::vector{member}) {
      values.emplace_back(prefix + key, entry.text());
    }
  }
  return values;
}

std::string Value::json() const { return json_ ? dumped(*json_) : "null"; }

}  // namespace kindling::ui
