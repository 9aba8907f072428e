#pragma once

#include <imgui.h>

#include <array>
#include <cstdint>

namespace kindling::ui {

using Color = ImU32;

/// Text colours keep a contrast of 4.5 to 1 on `page`, `card` and `well`.
struct Theme {
  bool dark;
  Color page;
  Color card;
  Color well;  ///< sunk into a card: tracks, chips, empty cells
  Color line;
  Color outline;  ///< of a control
  Color ink;
  Color muted;
  Color warm;  ///< the accent: Kindling's own results, and "more"
  Color warm_fill;
  Color on_warm;
  Color cool;  ///< what it is compared with, and "less"
  Color cool_fill;
  Color neutral_fill;
  Color alarm;
};

const Theme& theme_for(bool dark);

Color mix(Color from, Color to, float share);
Color faded(Color color, float opacity);
/// Black or white, whichever reads better on `background`.
Color ink_on(Color background);
/// Okabe and Ito's colours, which stay apart under every common colour blindness. They repeat after seven.
Color category_color(int index);

/// Every ramp runs along the blue-orange axis or in lightness alone, so none depends on telling red from green.
enum class Ramp : std::uint8_t { signed_values, ratings, amounts };

struct ColorScale {
  Ramp ramp = Ramp::signed_values;
  float low = -1;
  float high = 1;

  Color color(const Theme& theme, float value) const;
};

}  // namespace kindling::ui
