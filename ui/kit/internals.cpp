#include "ui/kit/internals.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace kindling::ui {

// Hashed as data, because ImGui's string ids give "###" a meaning, and names may come from the user's files.
ImGuiID id_of(const std::string& name) { return ImHashData(name.data(), name.size(), ImGui::GetCurrentWindow()->ID); }

bool act_as_button(const Rect& rect, ImGuiID id, bool& hovered, bool& held) {
  ImGui::ItemAdd({rect.min, rect.max}, id);
  return ImGui::ButtonBehavior({rect.min, rect.max}, id, &hovered, &held);
}

void release_held_control() { ImGui::ClearActiveID(); }

bool has_focus(ImGuiID id) { return GImGui->NavId == id; }
void give_focus(ImGuiID id) { ImGui::SetFocusID(id, ImGui::GetCurrentWindow()); }
bool focus_is_visible() { return !GImGui->NavDisableHighlight; }
bool keyboard_overrides_mouse() { return GImGui->NavDisableMouseHover; }

void switch_to_keyboard() {
  GImGui->NavDisableHighlight = false;
  GImGui->NavDisableMouseHover = true;
}

bool claim_key(ImGuiKey key, ImGuiID owner) {
  ImGui::SetKeyOwner(key, owner);
  return ImGui::IsKeyPressed(key, owner, ImGuiInputFlags_Repeat);
}

void disable_window_switching() { GImGui->ConfigNavWindowingKeyNext = GImGui->ConfigNavWindowingKeyPrev = 0; }

bool popup_is_open(ImGuiID id) { return ImGui::IsPopupOpen(id, 0); }
void open_popup(ImGuiID id) { ImGui::OpenPopupEx(id); }
bool begin_popup(ImGuiID id, ImGuiWindowFlags flags) { return ImGui::BeginPopupEx(id, flags); }

ImGuiID hovered_window() { return GImGui->HoveredWindow != nullptr ? GImGui->HoveredWindow->ID : 0; }

void scroll_window(ImGuiID window, float distance) {
  if (ImGuiWindow* const found = ImGui::FindWindowByID(window)) ImGui::SetScrollY(found, found->Scroll.y + distance);
}

void scroll_to(const Rect& rect) {
  ImGui::ScrollToRect(ImGui::GetCurrentWindow(), {rect.min, rect.max}, ImGuiScrollFlags_KeepVisibleEdgeY);
}

bool in_sight(const Rect& rect) { return ImGui::GetCurrentWindow()->ClipRect.Overlaps({rect.min, rect.max}); }
void smooth_edges_for(float ratio) { ImGui::GetWindowDrawList()->_FringeScale = 1 / ratio; }

bool input_is_queued() { return !GImGui->InputEventsQueue.empty(); }

unsigned scale_queued_positions(ImVec2 scale, unsigned first) {
  for (ImGuiInputEvent& event : GImGui->InputEventsQueue) {
    if (event.Type != ImGuiInputEventType_MousePos || event.EventId < first) continue;
    if (event.MousePos.PosX == -FLT_MAX) continue;  // the mouse has left the window
    event.MousePos.PosX *= scale.x;
    event.MousePos.PosY *= scale.y;
  }
  return GImGui->InputEventsNextEventId;
}

std::pair<unsigned, std::size_t> first_character(std::string_view text) {
  unsigned character = 0;
  const int length = ImTextCharFromUtf8(&character, text.data(), text.data() + text.size());
  return {character, std::clamp<std::size_t>(length, 1, text.size())};
}

bool contains_ignoring_case(const std::string& text, const std::string& part) {
  return ImStristr(text.c_str(), nullptr, part.c_str(), nullptr) != nullptr;
}

}  // namespace kindling::ui
