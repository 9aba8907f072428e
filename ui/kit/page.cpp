#include "ui/kit/page.hpp"

#include <cmath>

namespace kindling::ui {
namespace {

/// For the little that ImGui draws itself: window grounds, scroll bars and the inside of text fields.
void style_imgui() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {6, 6};
  style.WindowBorderSize = 0;
  style.PopupRounding = 10;
  style.ScrollbarSize = 10;
  style.CircleTessellationMaxError = 0.15F / surface().fonts.ratio();
  const auto set = [&](ImGuiCol part, Color color) { style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color); };
  set(ImGuiCol_WindowBg, theme().page);
  set(ImGuiCol_PopupBg, theme().card);
  set(ImGuiCol_Border, theme().outline);
  set(ImGuiCol_Text, theme().ink);
  set(ImGuiCol_TextDisabled, theme().muted);
  set(ImGuiCol_TextSelectedBg, faded(theme().cool_fill, 0.35F));
  set(ImGuiCol_ScrollbarGrab, theme().outline);
  set(ImGuiCol_ScrollbarGrabHovered, theme().neutral_fill);
  set(ImGuiCol_ScrollbarGrabActive, theme().muted);
  for (const ImGuiCol unseen : {ImGuiCol_FrameBg, ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight}) set(unseen, 0);
}

void scroll_by_keys() {
  if (ImGui::GetIO().WantTextInput || !ImGui::IsWindowFocused()) return;
  for (const ImGuiKey key : {ImGuiKey_PageUp, ImGuiKey_PageDown}) {
    // ImGui would move the focus instead, and so could not reach text below the last control.
    if (!claim_key(key, id_of("page"))) continue;
    ImGui::SetScrollY(ImGui::GetScrollY() + ImGui::GetWindowHeight() * (key == ImGuiKey_PageUp ? -0.8F : 0.8F));
  }
}

}  // namespace

Column Page::begin() {
  Surface& shared = surface();
  shared.nodes.clear();
  shared.cards.clear();
  shared.moving = false;
  style_imgui();
  scroll_by_finger();
  ImGui::PushFont(shared.fonts.font(Face::body));
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize + ImVec2(1, 1));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin("Page", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  scroll_by_keys();
  smooth_edges_for(shared.fonts.ratio());
  // Cards are painted last, when their heights are known, but into the channel underneath.
  canvas().ChannelsSplit(2);
  canvas().ChannelsSetCurrent(1);
  return {0, ImGui::GetIO().DisplaySize.x, -ImGui::GetScrollY()};
}

void Page::end(const Column& content) {
  Surface& shared = surface();
  canvas().ChannelsSetCurrent(0);
  for (const Rect& card : shared.cards) {
    fill(card, theme().card, 12);
    stroke(card, theme().line, 12);
  }
  canvas().ChannelsMerge();
  const float height = content.y + ImGui::GetScrollY();
  // Scrolling follows a new height or a revealed node one frame later.
  if (std::abs(height - height_) > 0.5F || !shared.to_reveal.empty() || !shared.operations.empty())
    shared.moving = true;
  height_ = height;
  ImGui::SetCursorScreenPos({0, content.y});
  ImGui::Dummy({0, 0});
  ImGui::End();
  ImGui::PopFont();
  shared.operations.clear();
  shared.to_reveal.clear();
  shared.pasted.clear();
}

void Page::scroll_by_finger() {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsMouseClicked(0)) {
    dragged_ = io.MouseSource == ImGuiMouseSource_TouchScreen ? hovered_window() : 0;
    finger_scrolls_ = surface().slider_held = false;
    speed_ = 0;
  }
  if (dragged_ == 0 || surface().slider_held) return;
  if (ImGui::IsMouseDown(0)) {
    finger_scrolls_ = finger_scrolls_ || std::abs(ImGui::GetMouseDragDelta(0, 0).y) > 8;
    if (!finger_scrolls_) return;
    release_held_control();  // so that lifting the finger presses nothing
    scroll_window(dragged_, -io.MouseDelta.y);
    speed_ = std::lerp(speed_, -io.MouseDelta.y / io.DeltaTime, 0.5F);
  } else if (std::abs(speed_) > 40 && io.DeltaTime < 0.1F) {
    scroll_window(dragged_, std::round(speed_ * io.DeltaTime));
    speed_ *= std::exp(-4 * io.DeltaTime);
    surface().moving = true;
  } else {
    dragged_ = 0;
  }
}

}  // namespace kindling::ui
