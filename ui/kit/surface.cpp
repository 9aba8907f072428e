#include "ui/kit/surface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kindling::ui {

void mark(Mark description) {
  if (!description.id.empty() && description.id == surface().to_reveal) {
    ImRect with_margin = description.rect;
    with_margin.Expand({0, 24});
    ImGui::ScrollToRect(ImGui::GetCurrentWindow(), with_margin, ImGuiScrollFlags_KeepVisibleEdgeY);
  }
  surface().marks.push_back(std::move(description));
}

void mark_table(std::string id, std::string label, const ImRect& rect, Texts columns, std::vector<Texts> rows) {
  mark({.kind = "table",
        .label = std::move(label),
        .rect = rect,
        .id = std::move(id),
        .options = std::move(columns),
        .rows = std::move(rows)});
}

// Hashed as data, because ImGui's string ids give "###" a meaning, and names may come from the user's files.
ImGuiID id_of(const std::string& name) { return ImHashData(name.data(), name.size(), ImGui::GetCurrentWindow()->ID); }

float frame_time() { return std::min(ImGui::GetIO().DeltaTime, 0.06F); }

float eased(const std::string& name, float target, float rate) {
  float& value = *ImGui::GetStateStorage()->GetFloatRef(id_of("eased " + name), target);
  value = ImLerp(target, value, std::exp(-rate * frame_time()));
  if (std::abs(target - value) > 0.004F) {
    surface().moving = true;
  } else {
    value = target;
  }
  return value;
}

}  // namespace kindling::ui
