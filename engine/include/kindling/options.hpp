#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kindling/fields.hpp"
#include "kindling/json.hpp"

namespace kindling {

/// Names with values, in the order given: `--set age=24`.
using NamedValues = std::vector<std::pair<std::string, std::string>>;

/// Both ends are allowed.
struct Range {
  double low = 0;
  double high = 0;
};

inline constexpr Range positive_count{1, 1e9};

enum class OptionKind : std::uint8_t { flag, integer, number, text, choice, list, pairs };

/// What the command line, JavaScript and the UI all need to know about one option.
struct OptionSpec {
  std::string name;  ///< as on the command line, without the dashes
  std::string help;
  OptionKind kind = OptionKind::flag;
  std::string default_value{};  ///< the field's value; empty where it has none, as for settings that are tuned
  Range range{};
  std::vector<std::string> choices{};
};

/// Ties option names to the fields of an options struct, whose values are the defaults. A struct lists
/// its fields once, in a member `void declare(Options&)`. An empty `optional` means "not given".
class Options {
 public:
  void flag(std::string name, bool& field, std::string help);
  void integer(std::string name, int& field, Range range, std::string help);
  void integer(std::string name, std::optional<int>& field, Range range, std::string help);
  void number(std::string name, double& field, Range range, std::string help);
  void number(std::string name, std::optional<double>& field, Range range, std::string help);
  void text(std::string name, std::optional<std::string>& field, std::string help);

  /// May be repeated. Entries are kept whole, since an id may hold a comma.
  void list(std::string name, std::vector<std::string>& field, std::string help);

  /// May be repeated, as NAME=VALUE. In JSON it is an object, where an array gives a name several values.
  void pairs(std::string name, NamedValues& field, std::string help);

  /// `choices` spells the enumerators in their order.
  template <class Enum>
  void choice(std::string name, Enum& field, std::vector<std::string> choices, std::string help) {
    add_choice(std::move(name), std::move(choices), static_cast<std::size_t>(field), std::move(help),
               [&field](std::size_t chosen) { field = static_cast<Enum>(chosen); });
  }

  template <class Enum>
  void choice(std::string name, std::optional<Enum>& field, std::vector<std::string> choices, std::string help) {
    add_choice(std::move(name), std::move(choices),
               field ? std::optional(static_cast<std::size_t>(*field)) : std::nullopt, std::move(help),
               [&field](std::size_t chosen) { field = static_cast<Enum>(chosen); });
  }

  template <class Field>
  void choice(std::string name, Field& field, std::string help) {
    const auto names = spellings(typename decltype(std::optional(field))::value_type{});
    choice(std::move(name), field, {names.begin(), names.end()}, std::move(help));
  }

  const std::vector<OptionSpec>& specs() const { return specs_; }

  /// Sets each field for which the object `values` has a key `prefix` + name that is not null. Values
  /// may be typed or text. Throws a `UsageError` that names the option, the value and the rule.
  void assign(const Json& values, const std::string& prefix = "") const;

  /// The same for settings that a fit chose, whose numbers follow the data and need not lie in the usual ranges.
  void restore(const Json& settings);

  /// Throws that error for a field that already breaks its rule.
  void check() const;

 private:
  using Setter = std::function<void(const OptionSpec&, const Json&)>;

  void add(OptionSpec spec, Setter setter);
  void add_choice(std::string name, std::vector<std::string> choices, std::optional<std::size_t> initial,
                  std::string help, std::function<void(std::size_t)> choose);

  std::vector<OptionSpec> specs_;
  std::vector<Setter> setters_;
};

enum class Preset : std::uint8_t { standard, paper };
constexpr auto spellings(Preset /*preset*/) { return std::array{"default", "paper"}; }

/// What every fit and evaluation takes.
void declare_fit(Options& options, Preset& preset, bool& no_tune, int& seed);

/// With the structs' present values.
template <class... Structs>
std::vector<OptionSpec> options_of(Structs... values) {
  Options options;
  (values.declare(options), ...);
  return options.specs();
}

template <class... Structs>
std::vector<OptionSpec> describe_options() {
  return options_of(Structs()...);
}

template <class Struct>
void check_options(Struct values) {
  Options options;
  values.declare(options);
  options.check();
}

template <class Struct>
Struct parse_options(const Json& values) {
  Struct parsed;
  Options options;
  parsed.declare(options);
  options.assign(values);
  return parsed;
}

}  // namespace kindling
