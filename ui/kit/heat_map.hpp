#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ui/kit/layout.hpp"

namespace kindling::ui {

struct Spot {
  int row = 0;
  int column = 0;

  bool operator==(const Spot&) const = default;
};

/// A labelled matrix. NaN is an unknown cell.
struct Grid {
  Texts rows{};
  Texts columns{};
  std::vector<float> values{};  ///< row by row

  int height() const { return static_cast<int>(rows.size()); }
  int width() const { return static_cast<int>(columns.size()); }
  bool empty() const { return values.empty(); }
  float at(Spot spot) const { return values[spot.row * width() + spot.column]; }

  /// From the least value to the greatest.
  ColorScale span(Ramp ramp) const;
  /// Centred on zero. The few largest values saturate, so that they do not wash out the rest.
  ColorScale signed_span() const;
};

struct HeatMap {
  std::string id;
  std::string label;
  const Grid& grid;
  ColorScale scale;
  std::vector<int> row_groups{};  ///< a cluster a row
  std::vector<int> column_groups{};
  float grouping = 1;            ///< 0 keeps the given order, 1 sorts by cluster, and between they are on their way
  const Grid* known = nullptr;   ///< where this has no value, the cell is a prediction, and is drawn round
  std::vector<bool> lit_rows{};  ///< their labels stand out
  int lit_column = -1;
  std::optional<Spot> lit_cell{};
  float most_height = 520;
  float largest_cell = 56;
  bool labelled = true;
  std::function<Texts(Spot)> describe{};  ///< the lines of a cell's tip
};

struct HeatMapInteraction {
  std::optional<Spot> pointed{};  ///< by the mouse, the last tap or the arrow keys
  bool pressed = false;
  bool focused = false;
};

HeatMapInteraction heat_map(Column& column, const HeatMap& map);
/// The cells alone, stretched over `rect`.
void heat_thumbnail(const Rect& rect, const HeatMap& map);

/// A colour bar between the words for its ends.
void scale_legend(Flow& flow, const ColorScale& scale, const std::string& low, const std::string& high);
/// A swatch and its meaning.
void key_legend(Flow& flow, Color color, const std::string& label, float rounding = 2);

}  // namespace kindling::ui
