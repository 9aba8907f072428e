#include "ui/kit/theme.hpp"

#include <algorithm>

#include "ui/kit/geometry.hpp"

namespace kindling::ui {
namespace {

constexpr Color rgb(unsigned hex) { return IM_COL32((hex >> 16U) & 255U, (hex >> 8U) & 255U, hex & 255U, 255); }

constexpr Theme light_theme{
    .dark = false,
    .page = rgb(0xF7F5F1),
    .card = rgb(0xFFFFFF),
    .well = rgb(0xF3F0EA),
    .line = rgb(0xE6E1D8),
    .outline = rgb(0xCFC8BC),
    .ink = rgb(0x221F1C),
    .muted = rgb(0x6B645B),
    .warm = rgb(0xB8430B),
    .warm_fill = rgb(0xEA7A2E),
    .on_warm = rgb(0xFFFFFF),
    .cool = rgb(0x1F62A8),
    .cool_fill = rgb(0x4E90CC),
    .neutral_fill = rgb(0xA39C91),
    .alarm = rgb(0xB3261E),
};

constexpr Theme dark_theme{
    .dark = true,
    .page = rgb(0x141417),
    .card = rgb(0x1E1E23),
    .well = rgb(0x2A2A31),
    .line = rgb(0x303038),
    .outline = rgb(0x4A4A55),
    .ink = rgb(0xEFECE7),
    .muted = rgb(0xA5A19B),
    .warm = rgb(0xFBA05C),
    .warm_fill = rgb(0xEE8438),
    .on_warm = rgb(0x231204),
    .cool = rgb(0x82B8EC),
    .cool_fill = rgb(0x5599D8),
    .neutral_fill = rgb(0x7B7A82),
    .alarm = rgb(0xFF9A90),
};

using Stops = std::array<Color, 5>;

Stops stops_of(Ramp ramp, const Theme& theme) {
  if (ramp == Ramp::ratings) return {rgb(0x2A5FA5), rgb(0x82B5D9), rgb(0xF1DFAE), rgb(0xF2A154), rgb(0xC9490F)};
  if (ramp == Ramp::amounts) {
    if (theme.dark) return {theme.well, rgb(0x6B3D22), rgb(0xBC6226), rgb(0xF5A055), rgb(0xFFE3BD)};
    return {theme.well, rgb(0xF8CFA0), rgb(0xEE8F45), rgb(0xBE4B10), rgb(0x5F2408)};
  }
  if (theme.dark) return {rgb(0x8CC4F5), rgb(0x39699B), theme.well, rgb(0xA85A25), rgb(0xFFB470)};
  return {rgb(0x1F5CA3), rgb(0x8DB9DE), rgb(0xF6F3EE), rgb(0xF4AE70), rgb(0xBF440B)};
}

}  // namespace

const Theme& theme_for(bool dark) { return dark ? dark_theme : light_theme; }

Color mix(Color from, Color to, float share) {
  const ImVec4 start = ImGui::ColorConvertU32ToFloat4(from);
  const ImVec4 way = ImGui::ColorConvertU32ToFloat4(to) - start;
  return ImGui::ColorConvertFloat4ToU32(start + way * ImVec4(share, share, share, share));
}

Color faded(Color color, float opacity) { return mix(color & ~IM_COL32_A_MASK, color, opacity); }

Color ink_on(Color background) {
  const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(background);
  return 0.3F * parts.x + 0.59F * parts.y + 0.11F * parts.z > 0.52F ? light_theme.ink : light_theme.card;
}

Color category_color(int index) {
  constexpr std::array colors{rgb(0x009E73), rgb(0xCC79A7), rgb(0x56B4E9), rgb(0xE69F00),
                              rgb(0x0072B2), rgb(0xD55E00), rgb(0x999999)};
  return colors[static_cast<std::size_t>(index) % colors.size()];
}

Color ColorScale::color(const Theme& theme, float value) const {
  const Stops stops = stops_of(ramp, theme);
  const float position = 4 * (high > low ? saturate((value - low) / (high - low)) : 0.5F);
  const std::size_t stop = std::min<std::size_t>(static_cast<std::size_t>(position), 3);
  return mix(stops[stop], stops[stop + 1], position - static_cast<float>(stop));
}

}  // namespace kindling::ui
