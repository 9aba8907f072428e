#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "ui/kit/geometry.hpp"

/// What the kit needs of Dear ImGui beyond its public API. ImGui may change these parts in any release, so
/// internals.cpp alone includes them, which `./run lint` checks.
namespace kindling::ui {

/// A control's id within the current window.
ImGuiID id_of(const std::string& name);
/// Lets the mouse and the keyboard reach `rect`, and says whether it was pressed.
bool act_as_button(const Rect& rect, ImGuiID id, bool& hovered, bool& held);
void release_held_control();

bool has_focus(ImGuiID id);
void give_focus(ImGuiID id);
/// The focus shows only while the keyboard is what moves it.
bool focus_is_visible();
/// True from a key's moving the focus until the mouse moves again.
bool keyboard_overrides_mouse();
/// Makes both of the above true.
void switch_to_keyboard();
/// Keeps `key` from moving the focus, and says whether it was pressed or repeats.
bool claim_key(ImGuiKey key, ImGuiID owner);
/// Leaves Ctrl+Tab to the browser and the desktop.
void disable_window_switching();

bool popup_is_open(ImGuiID id);
void open_popup(ImGuiID id);
bool begin_popup(ImGuiID id, ImGuiWindowFlags flags);

/// 0 if there is none.
ImGuiID hovered_window();
void scroll_window(ImGuiID window, float distance);
void scroll_to(const Rect& rect);
bool in_sight(const Rect& rect);
/// Smooths the current window's shapes over one device pixel, of which `ratio` make a logical one.
void smooth_edges_for(float ratio);

bool input_is_queued();
/// Scales the mouse positions that are queued, from the event numbered `first` on. Returns the next event's number.
unsigned scale_queued_positions(ImVec2 scale, unsigned first);

/// The code point, and its length in bytes, which is at least 1. `text` must not be empty.
std::pair<unsigned, std::size_t> first_character(std::string_view text);
bool contains_ignoring_case(const std::string& text, const std::string& part);

}  // namespace kindling::ui
