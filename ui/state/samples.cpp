#include "ui/state/samples.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace kindling::ui {
namespace {

/// An array gives its name several values.
NamedValues named_values(const Json& object, const std::string& prefix = "") {
  NamedValues values;
  for (const auto& member : object.items()) {
    for (const Json& value : member.value())
      values.emplace_back(prefix + member.key(), value.is_string() ? value.get<std::string>() : dumped(value));
  }
  return values;
}

Sample read_sample(const Json& json) {
  const std::string about = json.value("about", "");
  const std::string credit = json.value("credit", "");
  Sample sample{json.at("name"), json.value("title", ""),
                about.starts_with(credit) ? about : format("{} Data: {}.", about, credit),
                named_values(json.at("inputs")), named_values(json.value("options", Json()))};
  for (const Json& profile : json.value("profiles", Json()))
    sample.profiles.push_back({profile.at("name"), named_values(profile.at("set"), "set.")});
  return sample;
}

}  // namespace

Catalog read_catalog(std::string_view text) {
  const Json json = Json::parse(text);
  Catalog catalog;
  for (const auto& kind : json.items()) {
    for (const Json& sample : kind.value()) catalog[kind.key()].push_back(read_sample(sample));
  }
  return catalog;
}

}  // namespace kindling::ui
