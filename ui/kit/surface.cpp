#include "ui/kit/surface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/kit/internals.hpp"

namespace kindling::ui {

void add_to_mirror(MirrorNode description) {
  if (!description.id.empty() && description.id == surface().to_reveal) scroll_to(inset(description.rect, 0, -24));
  surface().nodes.push_back(std::move(description));
}

void mirror_table(std::string id, std::string label, const Rect& rect, Texts columns, std::vector<Texts> rows) {
  add_to_mirror({.kind = "table",
                 .label = std::move(label),
                 .rect = rect,
                 .id = std::move(id),
                 .options = std::move(columns),
                 .rows = std::move(rows)});
}

float frame_time() { return std::min(ImGui::GetIO().DeltaTime, 0.06F); }

float eased(const std::string& name, float target, float rate) {
  float& value = *ImGui::GetStateStorage()->GetFloatRef(id_of("eased " + name), target);
  value = std::lerp(target, value, std::exp(-rate * frame_time()));
  if (std::abs(target - value) > 0.004F) {
    surface().moving = true;
  } else {
    value = target;
  }
  return value;
}

}  // namespace kindling::ui
