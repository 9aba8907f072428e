#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "kindling/coldstart.hpp"

namespace kindling {

/// The settings that validation can choose.
enum class Knob : std::uint8_t { lambda, beta, rank, attribute_weight, link_weight, tag_weight };

inline constexpr std::array all_knobs{Knob::lambda,           Knob::beta,        Knob::rank,
                                      Knob::attribute_weight, Knob::link_weight, Knob::tag_weight};
inline constexpr std::array kind_weights{Knob::attribute_weight, Knob::link_weight, Knob::tag_weight};

/// As an option.
inline std::string_view name_of(Knob knob) {
  constexpr std::array names{"lambda", "beta", "rank", "attribute-weight", "link-weight", "tag-weight"};
  return names.at(static_cast<std::size_t>(knob));
}

/// One value for each knob.
template <class Value>
struct ByKnob {
  std::array<Value, all_knobs.size()> values{};

  Value& operator[](Knob knob) { return values[static_cast<std::size_t>(knob)]; }
  const Value& operator[](Knob knob) const { return values[static_cast<std::size_t>(knob)]; }
  bool operator==(const ByKnob&) const = default;
};

using Knobs = ByKnob<double>;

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
  ByKnob<std::optional<double>> given{};

  /// LLAE with centring, weighting and the full logistic step, rather than a method as published.
  bool is_own_form() const { return method == ColdStartMethod::llae && fit.preset == Preset::standard; }
};

}  // namespace kindling
