#include "kindling/options.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

std::string as_text(const OptionSpec& spec, const Json& value) {
  if (value.is_structured())
    throw UsageError(format("{} takes a single value, not a list or an object.", mention(spec.name)));
  return value.is_string() ? value.get<std::string>() : value.dump();
}

[[noreturn]] void reject(const OptionSpec& spec, const Json& value, const std::string& rule) {
  throw UsageError(BrokenRule{spec.name, as_text(spec, value), rule});
}

double as_number(const OptionSpec& spec, const Json& value) {
  const bool whole = spec.kind == OptionKind::integer;
  const auto number = parse_number(as_text(spec, value));
  if (!number || *number < spec.range.low || *number > spec.range.high || (whole && *number != std::floor(*number))) {
    reject(spec, value, format("a {}number from {} to {}", whole ? "whole " : "", spec.range.low, spec.range.high));
  }
  return *number;
}

template <class Number, class Field>
auto number_setter(Field& field) {
  return [&field](const OptionSpec& spec, const Json& value) { field = static_cast<Number>(as_number(spec, value)); };
}

std::vector<std::string> as_list(const OptionSpec& spec, const Json& value) {
  if (value.is_null()) return {};
  if (!value.is_array()) return {as_text(spec, value)};
  std::vector<std::string> entries;
  for (const Json& entry : value) entries.push_back(as_text(spec, entry));
  return entries;
}

NamedValues as_pairs(const OptionSpec& spec, const Json& value) {
  NamedValues pairs;
  if (value.is_object()) {
    for (const auto& member : value.items()) {
      for (std::string& entry : as_list(spec, member.value())) pairs.emplace_back(member.key(), std::move(entry));
    }
    return pairs;
  }
  for (const std::string& entry : as_list(spec, value)) {
    // A number cannot hold an equals sign, but the name before it may.
    const std::size_t last = entry.rfind('=');
    const std::size_t equals = parse_number(std::string_view(entry).substr(last + 1)) ? last : entry.find('=');
    if (equals == std::string::npos) reject(spec, entry, "written as NAME=VALUE");
    pairs.emplace_back(entry.substr(0, equals), entry.substr(equals + 1));
  }
  return pairs;
}

}  // namespace

void Options::add(OptionSpec spec, Setter setter) {
  specs_.push_back(std::move(spec));
  setters_.push_back(std::move(setter));
}

void Options::flag(std::string name, bool& field, std::string help) {
  add({std::move(name), std::move(help), OptionKind::flag, field ? "true" : ""},
      [&field](const OptionSpec& spec, const Json& value) {
        const std::string text = as_text(spec, value);
        if (text != "true" && text != "false") reject(spec, value, "true or false");
        field = text == "true";
      });
}

void Options::integer(std::string name, int& field, Range range, std::string help) {
  add({std::move(name), std::move(help), OptionKind::integer, format("{}", field), range}, number_setter<int>(field));
}

void Options::integer(std::string name, std::optional<int>& field, Range range, std::string help) {
  add({std::move(name), std::move(help), OptionKind::integer, field ? format("{}", *field) : "", range},
      number_setter<int>(field));
}

void Options::number(std::string name, double& field, Range range, std::string help) {
  add({std::move(name), std::move(help), OptionKind::number, format("{}", field), range}, number_setter<double>(field));
}

void Options::number(std::string name, std::optional<double>& field, Range range, std::string help) {
  add({std::move(name), std::move(help), OptionKind::number, field ? format("{}", *field) : "", range},
      number_setter<double>(field));
}

void Options::text(std::string name, std::optional<std::string>& field, std::string help) {
  add({std::move(name), std::move(help), OptionKind::text},
      [&field](const OptionSpec& spec, const Json& value) { field = as_text(spec, value); });
}

void Options::list(std::string name, std::vector<std::string>& field, std::string help) {
  add({std::move(name), std::move(help), OptionKind::list},
      [&field](const OptionSpec& spec, const Json& value) { field = as_list(spec, value); });
}

void Options::pairs(std::string name, NamedValues& field, std::string help) {
  add({std::move(name), std::move(help), OptionKind::pairs},
      [&field](const OptionSpec& spec, const Json& value) { field = as_pairs(spec, value); });
}

void Options::add_choice(std::string name, std::vector<std::string> choices, std::optional<std::size_t> initial,
                         std::string help, std::function<void(std::size_t)> choose) {
  std::string default_value = initial ? choices.at(*initial) : "";
  add({std::move(name), std::move(help), OptionKind::choice, std::move(default_value), {}, std::move(choices)},
      [choose = std::move(choose)](const OptionSpec& spec, const Json& value) {
        const auto chosen = std::find(spec.choices.begin(), spec.choices.end(), as_text(spec, value));
        if (chosen == spec.choices.end()) reject(spec, value, "one of " + listed(spec.choices));
        choose(static_cast<std::size_t>(chosen - spec.choices.begin()));
      });
}

void Options::assign(const Json& values, const std::string& prefix) const {
  for (std::size_t i = 0; i < specs_.size(); ++i) {
    const auto value = values.find(prefix + specs_[i].name);
    if (value == values.end() || value->is_null()) continue;
    OptionSpec as_spelled = specs_[i];
    as_spelled.name.insert(0, prefix);
    setters_[i](as_spelled, *value);
  }
}

void Options::restore(const Json& settings) {
  for (OptionSpec& spec : specs_) {
    if (spec.kind == OptionKind::number) spec.range = {-HUGE_VAL, HUGE_VAL};
  }
  assign(settings);
}

void Options::check() const {
  for (const OptionSpec& spec : specs_) {
    const bool numeric = spec.kind == OptionKind::integer || spec.kind == OptionKind::number;
    if (numeric && !spec.default_value.empty()) as_number(spec, spec.default_value);
  }
}

void declare_fit(Options& options, Preset& preset, bool& no_tune, int& seed) {
  options.choice("preset", preset, "Kindling's own form of the method, or the published one");
  options.flag("no-tune", no_tune, "Take fixed defaults for the settings that were not given, instead of tuning them");
  options.integer("seed", seed, {0, std::numeric_limits<int>::max()}, "Seed of every random choice");
}

}  // namespace kindling
