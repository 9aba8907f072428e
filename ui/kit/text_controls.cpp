#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"
#include "ui/kit/controls.hpp"

namespace kindling::ui {
namespace {

constexpr std::size_t longest_plain_list = 12;
constexpr std::size_t most_matches = 100;

int insert_pasted(ImGuiInputTextCallbackData* field) {
  const std::string pasted = std::exchange(surface().pasted, {});
  if (pasted.empty()) return 0;
  const auto [first, last] = std::minmax({field->SelectionStart, field->SelectionEnd});
  if (first < last) {
    field->DeleteChars(first, last - first);
    field->CursorPos = first;
  }
  field->InsertChars(field->CursorPos, pasted.substr(0, pasted.find_first_of("\r\n")).c_str());
  return 0;
}

/// The field's text after this frame's typing. ImGui's item queries then apply to the field.
std::string edit_text(const Rect& rect, const std::string& id, const std::string& label, const std::string& text,
                      const std::string& hint) {
  std::array<char, 4096> buffer{};
  text.copy(buffer.data(), buffer.size() - 1);
  text_width(text + hint, Face::body);  // asks the atlas for these characters
  fill(rect, theme().card, 8);
  ImGui::SetCursorScreenPos(rect.min);
  ImGui::SetNextItemWidth(rect.width());
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {10, (rect.height() - ImGui::GetFontSize()) / 2});
  ImGui::PushID(static_cast<int>(id_of(id)));
  if (id == surface().to_reveal) ImGui::SetKeyboardFocusHere();
  ImGui::InputTextWithHint("##", hint.c_str(), buffer.data(), buffer.size(), ImGuiInputTextFlags_CallbackAlways,
                           insert_pasted);
  ImGui::PopID();
  ImGui::PopStyleVar();
  const bool focused = ImGui::IsItemActive() || (ImGui::IsItemFocused() && focus_is_visible());
  stroke(rect, focused ? theme().cool : theme().outline, 8, focused ? 2 : 1);
  add_to_mirror({.kind = "field", .label = label, .rect = rect, .id = id, .value = buffer.data(), .focused = focused});
  return buffer.data();
}

Texts matching(const Texts& choices, const std::string& search) {
  Texts matches;
  // An id that is typed in full comes first, although it may be part of a hundred others.
  if (std::ranges::find(choices, search) != choices.end()) matches.push_back(search);
  for (const std::string& choice : choices) {
    if (matches.size() == most_matches) break;
    if (choice == search) continue;
    if (search.empty() || contains_ignoring_case(choice, search)) matches.push_back(choice);
  }
  return matches;
}

bool choice_row(Column& column, const Select& list, const std::string& choice) {
  const bool on = choice == list.chosen;
  const std::string& label = choice.empty() ? list.blank : choice;
  Rect row = column.take(control_height() - 2);
  const Interaction input = two_state("option", row, list.id + "=" + choice, label, on);
  if (on && list.choices.size() <= longest_plain_list) ImGui::SetItemDefaultFocus();
  if (input.hovered) fill(row, theme().well, 6);
  if (on) draw_icon(Icon::check, cut_right(row, 28).center(), theme().warm);
  draw_text(inset(row, 8, 0), label, Face::body, choice.empty() ? theme().muted : theme().ink);
  return input.pressed;
}

std::optional<std::string> choice_rows(const Select& list, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  Column column{corner.x, width, corner.y};
  std::optional<std::string> picked;
  std::string& search = surface().search;
  bool entered = false;
  if (list.choices.size() > longest_plain_list) {
    if (ImGui::IsWindowAppearing() && !on_phone()) ImGui::SetKeyboardFocusHere();
    search = edit_text(column.take(control_height()), list.id + ".search", "Search", search, "Search");
    entered = ImGui::IsItemDeactivated() &&
              (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter));
    column.skip(4);
  }
  Texts matches = matching(list.choices, search);
  if (entered && !matches.empty()) picked = matches.front();
  const bool cut_short = matches.size() == most_matches;
  if (list.may_be_blank && search.empty()) matches.insert(matches.begin(), "");
  for (const std::string& choice : matches) {
    if (choice_row(column, list, choice)) picked = choice;
  }
  if (matches.empty() || cut_short) {
    draw_text(inset(column.take(30), 8, 0), cut_short ? "Type to find more" : "Nothing matches", Face::small,
              theme().muted);
  }
  ImGui::SetCursorScreenPos(corner);
  ImGui::Dummy({width, column.y - corner.y});
  return picked;
}

/// Opens downwards unless there is clearly more room above.
void place_list(const Rect& anchor, float width) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float below = screen.y - anchor.max.y - 12;
  const bool upwards = below < 260 && anchor.min.y > below;
  const float x = std::min(anchor.min.x, screen.x - width - 8);
  ImGui::SetNextWindowPos({x, upwards ? anchor.min.y - 4 : anchor.max.y + 4}, 0, {0, upwards ? 1.0F : 0.0F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::min(upwards ? anchor.min.y - 12 : below, 400.0F)});
}

}  // namespace

std::optional<std::string> select(const Rect& rect, const Select& list) {
  MirrorNode description{.kind = "select", .label = list.label, .rect = rect, .id = list.id, .value = list.chosen};
  description.options = matching(list.choices, "");
  if (list.may_be_blank) description.options.insert(description.options.begin(), "");
  const Interaction input = control(std::move(description));
  const bool open = popup_is_open(input.id);
  fill(rect, theme().card, 8);
  stroke(rect, open || input.hovered ? theme().muted : theme().outline, 8);
  Rect inside = inset(rect, 10, 0);
  draw_icon(Icon::chevron_down, cut_right(inside, 14).center(), theme().muted);
  draw_text(inside, list.chosen.empty() ? list.blank : list.chosen, Face::body,
            list.chosen.empty() ? theme().muted : theme().ink);

  if (input.given) {
    const bool offered =
        input.given->empty() ? list.may_be_blank : std::ranges::find(list.choices, *input.given) != list.choices.end();
    return offered ? input.given : std::nullopt;
  }
  if (input.pressed) {
    surface().search.clear();
    open_popup(input.id);
  }
  const float width = std::max(rect.width(), 250.0F);
  place_list(rect, width);
  constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoTitleBar |
                                     ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoMove;
  if (!begin_popup(input.id, flags)) return std::nullopt;
  smooth_edges_for(surface().fonts.ratio());
  const std::optional<std::string> picked = choice_rows(list, ImGui::GetContentRegionAvail().x);
  if (picked) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  if (picked) surface().moving = true;
  return picked != list.chosen ? picked : std::nullopt;
}

std::optional<std::string> text_field(const Rect& rect, const std::string& id, const std::string& label,
                                      const std::string& text, const std::string& hint) {
  std::map<std::string, std::string>& drafts = surface().drafts;
  const std::string edited = edit_text(rect, id, label, drafts.contains(id) ? drafts[id] : text, hint);
  if (auto operation = surface().operations.extract(id)) return std::move(operation.mapped());
  if (ImGui::IsItemActive()) {
    drafts[id] = edited;
    return std::nullopt;
  }
  return drafts.erase(id) > 0 && edited != text ? std::optional(edited) : std::nullopt;
}

}  // namespace kindling::ui
