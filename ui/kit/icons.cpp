#include <cmath>
#include <initializer_list>
#include <numbers>

#include "ui/kit/paint.hpp"

namespace kindling::ui {
namespace {

/// Draws on a grid that runs from -8 to 8.
struct IconPen {
  ImVec2 center;
  float unit;
  Color color;

  ImVec2 at(ImVec2 point) const { return center + point * unit; }
  void finish() const { canvas().PathStroke(color, 0, 1.5F * unit); }

  void line(std::initializer_list<ImVec2> points) const {
    for (const ImVec2 point : points) canvas().PathLineTo(at(point));
    finish();
  }

  void solid(std::initializer_list<ImVec2> clockwise) const {
    for (const ImVec2 point : clockwise) canvas().PathLineTo(at(point));
    canvas().PathFillConvex(color);
  }

  /// Angles are in turns, clockwise from the right.
  void arc(ImVec2 middle, float radius, float from, float to) const {
    canvas().PathArcTo(at(middle), radius * unit, from * 2 * std::numbers::pi_v<float>,
                       to * 2 * std::numbers::pi_v<float>, 16);
  }
};

void draw_sun(const IconPen& pen) {
  canvas().AddCircle(pen.center, 3.2F * pen.unit, pen.color, 16, 1.5F * pen.unit);
  for (int ray = 0; ray < 8; ++ray) {
    const float angle = static_cast<float>(ray) * std::numbers::pi_v<float> / 4;
    const ImVec2 outwards(std::cos(angle), std::sin(angle));
    pen.line({outwards * 5.3F, outwards * 7.5F});
  }
}

void draw_moon(const IconPen& pen) {
  pen.arc({0, 0}, 6.2F, 0.02F, 0.73F);
  pen.finish();
  pen.arc({3.6F, -3.6F}, 5.1F, 0.16F, 0.59F);
  pen.finish();
}

void draw_link(const IconPen& pen) {
  for (const float side : {-1.0F, 1.0F}) {
    canvas().PathLineTo(pen.at({1.3F * side, -3.5F * side}));
    pen.arc({3.8F * side, 0}, 3.5F, side > 0 ? -0.25F : 0.25F, side > 0 ? 0.25F : 0.75F);
    canvas().PathLineTo(pen.at({1.3F * side, 3.5F * side}));
    pen.finish();
  }
  pen.line({{-3.2F, 0}, {3.2F, 0}});
}

void draw_tray_arrow(const IconPen& pen, float tip, float barbs) {
  pen.line({{-6, 3}, {-6, 6}, {6, 6}, {6, 3}});
  pen.line({{0, -6.5F}, {0, 2.5F}});
  pen.line({{-3.5F, barbs}, {0, tip}, {3.5F, barbs}});
}

/// The outline of assets/icon.svg, for a flame that is one unit tall.
void draw_teardrop(ImVec2 center, float size, Color color) {
  const auto at = [&](float x, float y) { return center + ImVec2(x, y) * size; };
  canvas().PathLineTo(at(0.06F, -0.5F));
  canvas().PathBezierCubicCurveTo(at(0.2F, -0.28F), at(0.35F, -0.08F), at(0.35F, 0.15F), 10);
  canvas().PathBezierCubicCurveTo(at(0.35F, 0.35F), at(0.2F, 0.5F), at(0, 0.5F), 10);
  canvas().PathBezierCubicCurveTo(at(-0.2F, 0.5F), at(-0.35F, 0.35F), at(-0.35F, 0.15F), 10);
  canvas().PathBezierCubicCurveTo(at(-0.35F, -0.1F), at(-0.15F, -0.32F), at(0.05F, -0.495F), 10);
  canvas().PathFillConvex(color);
}

}  // namespace

void draw_icon(Icon icon, ImVec2 center, Color color, float size) {
  const IconPen pen{snapped(center), size / 16, color};
  switch (icon) {
    case Icon::none:
      return;
    case Icon::chevron_down:
      return pen.line({{-4, -2}, {0, 2}, {4, -2}});
    case Icon::chevron_right:
      return pen.line({{-2, -4}, {2, 0}, {-2, 4}});
    case Icon::chevron_left:
      return pen.line({{2, -4}, {-2, 0}, {2, 4}});
    case Icon::play:
      return pen.solid({{-4, -5.5F}, {5.5F, 0}, {-4, 5.5F}});
    case Icon::pause:
      pen.solid({{-4, -5}, {-1, -5}, {-1, 5}, {-4, 5}});
      return pen.solid({{1, -5}, {4, -5}, {4, 5}, {1, 5}});
    case Icon::check:
      return pen.line({{-4.5F, 0}, {-1.5F, 3.2F}, {4.5F, -3.5F}});
    case Icon::cross:
      pen.line({{-3.5F, -3.5F}, {3.5F, 3.5F}});
      return pen.line({{-3.5F, 3.5F}, {3.5F, -3.5F}});
    case Icon::sun:
      return draw_sun(pen);
    case Icon::moon:
      return draw_moon(pen);
    case Icon::link:
      return draw_link(pen);
    case Icon::code:
      pen.line({{-2.5F, -4.5F}, {-7, 0}, {-2.5F, 4.5F}});
      return pen.line({{2.5F, -4.5F}, {7, 0}, {2.5F, 4.5F}});
    case Icon::download:
      return draw_tray_arrow(pen, 2.5F, -1);
    case Icon::upload:
      return draw_tray_arrow(pen, -6.5F, -3);
    case Icon::pin:
      pen.solid({{-2.8F, -6.5F}, {2.8F, -6.5F}, {2.8F, 0}, {-2.8F, 0}});
      pen.solid({{-2.8F, -1}, {2.8F, -1}, {5, 2.2F}, {-5, 2.2F}});
      return pen.line({{0, 2}, {0, 7}});
    case Icon::arrow_right:
      pen.line({{-6, 0}, {6, 0}});
      return pen.line({{2, -4}, {6, 0}, {2, 4}});
  }
}

void draw_flame(ImVec2 center, float size) {
  draw_teardrop(center, size, theme().warm_fill);
  draw_teardrop(center + ImVec2(0, 0.2F * size), size / 2, IM_COL32(255, 227, 170, 255));
}

}  // namespace kindling::ui
