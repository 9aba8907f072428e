#include "ui/kit/controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.hpp"

namespace kindling::ui {
namespace {

constexpr float icon_room = 22;

void draw_icon_and_label(const ImRect& rect, Icon icon, const std::string& label, Face face, Color color) {
  const float content = text_width(label, face) + (icon == Icon::none ? 0 : icon_room);
  ImRect rest = inset(rect, std::max((rect.GetWidth() - content) / 2, 6.0F), 0);
  if (icon != Icon::none) draw_icon(icon, cut_left(rest, icon_room).GetCenter() - ImVec2(3, 0), color);
  draw_text(rest, label, face, color);
}

std::size_t nearest_stop(const std::vector<double>& stops, double value) {
  return std::ranges::min_element(stops, {}, [&](double stop) { return std::abs(stop - value); }) - stops.begin();
}

/// A finger that lands on a slider may be about to scroll, so it counts only once it moves sideways or lifts.
bool is_sliding(const Touch& touch) {
  if (GImGui->IO.MouseSource != ImGuiMouseSource_TouchScreen) return touch.held && ImGui::IsMouseDown(0);
  if (touch.held && std::abs(ImGui::GetMouseDragDelta(0, 0).x) > 6) surface().slider_held = true;
  return (touch.held && surface().slider_held) || (touch.pressed && ImGui::IsMouseReleased(0));
}

}  // namespace

Touch control(Mark description, float rounding) {
  const ImRect rect = description.rect;
  Touch touch{.id = id_of(description.id)};
  ImGui::ItemAdd(rect, touch.id);
  touch.pressed = ImGui::ButtonBehavior(rect, touch.id, &touch.hovered, &touch.held);
  // A finger leaves no pointer behind.
  if (GImGui->IO.MouseSource == ImGuiMouseSource_TouchScreen && !touch.held) touch.hovered = false;
  if (description.id == surface().to_reveal) ImGui::SetFocusID(touch.id, ImGui::GetCurrentWindow());
  if (auto operation = surface().operations.extract(description.id)) {
    touch.given = std::move(operation.mapped());
    touch.pressed = true;
  }
  touch.focused = description.focused = GImGui->NavId == touch.id;
  if (touch.focused && !GImGui->NavDisableHighlight) stroke(inset(rect, -3, -3), theme().cool, rounding + 3, 2);
  if (touch.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (touch.pressed) surface().moving = true;
  mark(std::move(description));
  return touch;
}

Touch two_state(const char* kind, const ImRect& rect, const std::string& id, const std::string& label, bool on) {
  const std::string value = on ? "true" : "false";
  Touch touch = control({.kind = kind, .label = label, .rect = rect, .id = id, .value = value});
  if (touch.given == value) touch.pressed = false;
  return touch;
}

int key_step(const Touch& touch, ImGuiKey less, ImGuiKey more) {
  if (!touch.focused) return 0;
  const auto pressed = [&](ImGuiKey key) {
    ImGui::SetKeyOwner(key, touch.id);
    return static_cast<int>(ImGui::IsKeyPressed(key, touch.id, ImGuiInputFlags_Repeat));
  };
  const int step = pressed(more) - pressed(less);
  if (step != 0) {
    GImGui->NavDisableHighlight = false;
    GImGui->NavDisableMouseHover = true;
  }
  return step;
}

float control_height() { return on_phone() ? 40 : 34; }

ImVec2 Button::size() const {
  if (icon_only) return {control_height(), control_height()};
  return {text_width(label, Face::small_bold) + (icon == Icon::none ? 26 : 24 + icon_room), control_height()};
}

bool button(const ImRect& rect, const Button& look) {
  const Touch touch = control({.kind = "button", .label = look.label, .rect = rect, .id = look.id});
  const float shade = touch.held ? 0.12F : touch.hovered ? 0.06F : 0;
  Color ink = theme().ink;
  if (look.emphasis == Emphasis::primary) {
    fill(rect, mix(theme().warm, theme().ink, 2 * shade), 8);
    ink = theme().on_warm;
  } else if (look.emphasis == Emphasis::normal) {
    fill(rect, mix(theme().card, theme().ink, shade), 8);
    stroke(rect, theme().outline, 8);
  } else {
    fill(rect, faded(theme().ink, shade), 8);
    if (!touch.hovered) ink = theme().muted;
  }
  if (look.icon_only) {
    draw_icon(look.icon, rect.GetCenter(), ink);
    if (touch.hovered && !touch.held) draw_tip(rect, {look.label});
  } else {
    draw_icon_and_label(rect, look.icon, look.label, Face::small_bold, ink);
  }
  return touch.pressed;
}

bool button(Flow& flow, const Button& look) { return button(flow.place(look.size()), look); }

bool button_at_end(ImRect& line, const Button& look) {
  const ImRect rect = band(cut_right(line, look.size().x), look.size().y);
  cut_right(line, 4);
  return button(rect, look);
}

bool chip(Flow& flow, const std::string& id, const std::string& label, bool on, Icon icon) {
  const float width = text_width(label, Face::small) + (icon == Icon::none ? 22 : 16 + icon_room);
  const ImRect rect = flow.place({std::max(width, 34.0F), control_height() - 6});
  const Touch touch = two_state("toggle", rect, id, label, on);
  const Color ground = on ? mix(theme().card, theme().warm_fill, 0.14F) : theme().well;
  fill(rect, mix(ground, theme().ink, touch.hovered ? 0.05F : 0), 8);
  if (on) stroke(rect, theme().warm_fill, 8);
  draw_icon_and_label(rect, icon, label, Face::small, on ? theme().warm : theme().ink);
  return touch.pressed;
}

bool switch_at_end(const ImRect& line, const std::string& id, const std::string& label, bool on) {
  ImRect rest = line;
  ImRect rect = band(cut_right(rest, text_width(label, Face::small_bold) + 42), control_height() - 6);
  const Touch touch = two_state("toggle", rect, id, label, on);
  const float position = eased(id, on ? 1 : 0, 24);
  const ImRect track = band(cut_right(rect, 34), 20);
  fill(track, mix(theme().outline, theme().warm_fill, position), 10);
  canvas().AddCircleFilled({track.Min.x + 10 + 14 * position, track.GetCenter().y}, 7.5F, IM_COL32_WHITE);
  draw_text(rect, label, Face::small_bold, theme().ink);
  return touch.pressed;
}

bool disclosure(Column& column, const std::string& id, const std::string& label) {
  const ImGuiID key = id_of("open " + id);
  const bool open = ImGui::GetStateStorage()->GetBool(key);
  ImRect line = column.take(control_height() - 6);
  ImRect rect = cut_left(line, std::min(text_width(label, Face::small_bold) + 24, column.width));
  const Touch touch = two_state("toggle", rect, id, label, open);
  if (touch.pressed) ImGui::GetStateStorage()->SetBool(key, !open);
  const Color color = touch.hovered ? theme().ink : theme().muted;
  draw_icon(open ? Icon::chevron_down : Icon::chevron_right, cut_left(rect, 17).GetCenter() - ImVec2(3, 0), color);
  draw_text(rect, label, Face::small_bold, color);
  if (open) column.skip(4);
  return open;
}

void field_label(Column& column, const std::string& label) {
  draw_text(column.take(18), label, Face::small_bold, theme().ink);
  column.skip(4);
}

std::optional<std::string> segments(Column& column, const std::string& id, const std::vector<Choice>& choices,
                                    const std::string& chosen) {
  const ImRect track = column.take(control_height());
  fill(track, theme().dark ? theme().well : mix(theme().well, theme().line, 0.5F), 9);
  ImRect rest = inset(track, 3, 3);
  const float width = rest.GetWidth() / static_cast<float>(choices.size());
  std::optional<std::string> picked;
  for (const Choice& choice : choices) {
    const ImRect rect = cut_left(rest, width);
    const bool on = choice.value == chosen;
    if (on) fill(rect, theme().dark ? theme().outline : theme().card, 7);
    const Touch touch = two_state("option", rect, id + "." + choice.value, choice.label, on);
    draw_text(rect, choice.label, on ? Face::small_bold : Face::small,
              on || touch.hovered ? theme().ink : theme().muted, Align::center);
    if (touch.pressed && !on) picked = choice.value;
  }
  return picked;
}

std::optional<double> slider(Column& column, const Slider& look) {
  const std::string shown = look.value ? short_number(*look.value) : look.blank;
  ImRect line = column.take(18);
  draw_text(cut_right(line, text_width(shown, Face::small) + 4), shown, Face::small,
            look.value ? theme().ink : theme().muted, Align::right);
  draw_text(line, look.label, Face::small_bold, theme().ink);

  const ImRect rect = column.take(control_height() - 10);
  const ImRect track = band(inset(rect, 8, 0), 4);
  const int last = static_cast<int>(look.stops.size()) - 1;
  const Touch touch = control({.kind = "slider",
                               .label = look.label,
                               .rect = rect,
                               .id = look.id,
                               .value = look.value ? shown : "",
                               .low = look.stops.front(),
                               .high = look.stops.back(),
                               .step = last > 0 ? look.stops[1] - look.stops[0] : 1});
  const int stop = look.value ? static_cast<int>(nearest_stop(look.stops, *look.value)) : last / 2;
  const float share = last > 0 ? static_cast<float>(stop) / static_cast<float>(last) : 0.5F;
  const ImVec2 knob(ImLerp(track.Min.x, track.Max.x, share), track.GetCenter().y);
  fill(inset(track, -8, 0), theme().dark ? theme().outline : theme().line, 2);
  if (look.value) fill({rect.Min.x, track.Min.y, knob.x, track.Max.y}, theme().warm_fill, 2);
  if (touch.hovered || touch.held) canvas().AddCircleFilled(knob, 12, faded(theme().warm_fill, 0.2F));
  canvas().AddCircleFilled(knob, 8, look.value ? theme().warm_fill : theme().outline);
  canvas().AddCircleFilled(knob, 5.5F, theme().card);

  std::optional<double> value = look.value;
  if (const int step = key_step(touch, ImGuiKey_LeftArrow, ImGuiKey_RightArrow)) {
    value = look.stops[ImClamp(stop + step, 0, last)];
  }
  if (is_sliding(touch)) {
    const float pointed = ImSaturate((ImGui::GetMousePos().x - track.Min.x) / track.GetWidth());
    value = look.stops[std::lround(pointed * static_cast<float>(last))];
  }
  if (touch.given) value = parse_number(*touch.given);
  if (value != look.value) surface().moving = true;
  return value != look.value ? value : std::nullopt;
}

std::vector<double> even_stops(double low, double high, double step) {
  if (step <= 0) step = high > low ? std::pow(10, std::floor(std::log10(high - low)) - 2) : 1;
  step *= std::max(1.0, std::ceil((high - low) / step / 300));
  std::vector<double> stops;
  for (int i = 0; low + i * step < high - step / 2; ++i) stops.push_back(low + i * step);
  stops.push_back(high);
  return stops;
}

std::string short_number(double number) {
  if (std::abs(number) < 1e-12) return "0";
  return std::abs(number) >= 1000 && std::abs(number) < 1e12 ? format("{:.0f}", number) : format("{:.4g}", number);
}

}  // namespace kindling::ui
