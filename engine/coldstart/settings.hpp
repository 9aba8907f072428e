#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "data/rare_values.hpp"
#include "kindling/coldstart.hpp"

namespace kindling {

/// The settings that validation can choose.
enum class Parameter : std::uint8_t { lambda, beta, rank, attribute_weight, link_weight, tag_weight };

inline constexpr std::array all_parameters{Parameter::lambda,           Parameter::beta,        Parameter::rank,
                                           Parameter::attribute_weight, Parameter::link_weight, Parameter::tag_weight};
inline constexpr std::array kind_weights{Parameter::attribute_weight, Parameter::link_weight, Parameter::tag_weight};

/// As an option.
inline std::string_view name_of(Parameter parameter) {
  constexpr std::array names{"lambda", "beta", "rank", "attribute-weight", "link-weight", "tag-weight"};
  return names.at(static_cast<std::size_t>(parameter));
}

/// One value for each parameter.
template <class Value>
struct ByParameter {
  std::array<Value, all_parameters.size()> values{};

  Value& operator[](Parameter parameter) { return values[static_cast<std::size_t>(parameter)]; }
  const Value& operator[](Parameter parameter) const { return values[static_cast<std::size_t>(parameter)]; }
  bool operator==(const ByParameter&) const = default;
};

using Parameters = ByParameter<double>;

struct FitOptions {
  Preset preset = Preset::standard;
  bool no_tune = false;
  int seed = 1;
};

/// What a fit is asked for.
struct ColdStartPlan {
  FitOptions fit{};
  ColdStartMethod method = ColdStartMethod::llae;
  double corruption = 0.1;
  ByParameter<std::optional<double>> given{};
  bool keep_rare_values = false;

  /// LLAE with centring, weighting and the full logistic step, rather than a method as published.
  bool is_own_form() const { return method == ColdStartMethod::llae && fit.preset == Preset::standard; }

  bool hides_rare_values(Index users) const { return !keep_rare_values && users >= least_users_to_hide_values; }
};

}  // namespace kindling
