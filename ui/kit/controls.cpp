#include "ui/kit/controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.hpp"

namespace kindling::ui {
namespace {

constexpr float icon_room = 22;

void draw_icon_and_label(const Rect& rect, Icon icon, const std::string& label, Face face, Color color) {
  const float content = text_width(label, face) + (icon == Icon::none ? 0 : icon_room);
  Rect rest = inset(rect, std::max((rect.width() - content) / 2, 6.0F), 0);
  if (icon != Icon::none) draw_icon(icon, cut_left(rest, icon_room).center() - ImVec2(3, 0), color);
  draw_text(rest, label, face, color);
}

std::size_t nearest_stop(const std::vector<double>& stops, double value) {
  return std::ranges::min_element(stops, {}, [&](double stop) { return std::abs(stop - value); }) - stops.begin();
}

/// A finger that lands on a slider may be about to scroll, so it counts only once it moves sideways or lifts.
bool is_sliding(const Interaction& input) {
  if (ImGui::GetIO().MouseSource != ImGuiMouseSource_TouchScreen) return input.held && ImGui::IsMouseDown(0);
  if (input.held && std::abs(ImGui::GetMouseDragDelta(0, 0).x) > 6) surface().slider_held = true;
  return (input.held && surface().slider_held) || (input.pressed && ImGui::IsMouseReleased(0));
}

}  // namespace

Interaction control(MirrorNode description, float rounding) {
  const Rect rect = description.rect;
  Interaction input{.id = id_of(description.id)};
  input.pressed = act_as_button(rect, input.id, input.hovered, input.held);
  // A finger leaves no pointer behind.
  if (ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen && !input.held) input.hovered = false;
  if (description.id == surface().to_reveal) give_focus(input.id);
  if (auto operation = surface().operations.extract(description.id)) {
    input.given = std::move(operation.mapped());
    input.pressed = true;
  }
  input.focused = description.focused = has_focus(input.id);
  if (input.focused && focus_is_visible()) stroke(inset(rect, -3, -3), theme().cool, rounding + 3, 2);
  if (input.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (input.pressed) surface().moving = true;
  add_to_mirror(std::move(description));
  return input;
}

Interaction two_state(const char* kind, const Rect& rect, const std::string& id, const std::string& label, bool on) {
  const std::string value = on ? "true" : "false";
  Interaction input = control({.kind = kind, .label = label, .rect = rect, .id = id, .value = value});
  if (input.given == value) input.pressed = false;
  return input;
}

int key_step(const Interaction& input, ImGuiKey less, ImGuiKey more) {
  if (!input.focused) return 0;
  const int step = static_cast<int>(claim_key(more, input.id)) - static_cast<int>(claim_key(less, input.id));
  if (step != 0) switch_to_keyboard();
  return step;
}

float control_height() { return on_phone() ? 40 : 34; }

ImVec2 Button::size() const {
  if (icon_only) return {control_height(), control_height()};
  return {text_width(label, Face::small_bold) + (icon == Icon::none ? 26 : 24 + icon_room), control_height()};
}

bool button(const Rect& rect, const Button& look) {
  const Interaction input = control({.kind = "button", .label = look.label, .rect = rect, .id = look.id});
  const float shade = input.held ? 0.12F : input.hovered ? 0.06F : 0;
  Color ink = theme().ink;
  if (look.emphasis == Emphasis::primary) {
    fill(rect, mix(theme().warm, theme().ink, 2 * shade), 8);
    ink = theme().on_warm;
  } else if (look.emphasis == Emphasis::normal) {
    fill(rect, mix(theme().card, theme().ink, shade), 8);
    stroke(rect, theme().outline, 8);
  } else {
    fill(rect, faded(theme().ink, shade), 8);
    if (!input.hovered) ink = theme().muted;
  }
  if (look.icon_only) {
    draw_icon(look.icon, rect.center(), ink);
    if (input.hovered && !input.held) draw_tip(rect, {look.label});
  } else {
    draw_icon_and_label(rect, look.icon, look.label, Face::small_bold, ink);
  }
  return input.pressed;
}

bool button(Flow& flow, const Button& look) { return button(flow.place(look.size()), look); }

bool button_at_end(Rect& line, const Button& look) {
  const Rect rect = band(cut_right(line, look.size().x), look.size().y);
  cut_right(line, 4);
  return button(rect, look);
}

bool chip(Flow& flow, const std::string& id, const std::string& label, bool on, Icon icon) {
  const float width = text_width(label, Face::small) + (icon == Icon::none ? 22 : 16 + icon_room);
  const Rect rect = flow.place({std::max(width, 34.0F), control_height() - 6});
  const Interaction input = two_state("toggle", rect, id, label, on);
  const Color ground = on ? mix(theme().card, theme().warm_fill, 0.14F) : theme().well;
  fill(rect, mix(ground, theme().ink, input.hovered ? 0.05F : 0), 8);
  if (on) stroke(rect, theme().warm_fill, 8);
  draw_icon_and_label(rect, icon, label, Face::small, on ? theme().warm : theme().ink);
  return input.pressed;
}

bool switch_at_end(const Rect& line, const std::string& id, const std::string& label, bool on) {
  Rect rest = line;
  Rect rect = band(cut_right(rest, text_width(label, Face::small_bold) + 42), control_height() - 6);
  const Interaction input = two_state("toggle", rect, id, label, on);
  const float position = eased(id, on ? 1 : 0, 24);
  const Rect track = band(cut_right(rect, 34), 20);
  fill(track, mix(theme().outline, theme().warm_fill, position), 10);
  canvas().AddCircleFilled({track.min.x + 10 + 14 * position, track.center().y}, 7.5F, IM_COL32_WHITE);
  draw_text(rect, label, Face::small_bold, theme().ink);
  return input.pressed;
}

bool disclosure(Column& column, const std::string& id, const std::string& label) {
  const ImGuiID key = id_of("open " + id);
  const bool open = ImGui::GetStateStorage()->GetBool(key);
  Rect line = column.take(control_height() - 6);
  Rect rect = cut_left(line, std::min(text_width(label, Face::small_bold) + 24, column.width));
  const Interaction input = two_state("toggle", rect, id, label, open);
  if (input.pressed) ImGui::GetStateStorage()->SetBool(key, !open);
  const Color color = input.hovered ? theme().ink : theme().muted;
  draw_icon(open ? Icon::chevron_down : Icon::chevron_right, cut_left(rect, 17).center() - ImVec2(3, 0), color);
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
  const Rect track = column.take(control_height());
  fill(track, theme().dark ? theme().well : mix(theme().well, theme().line, 0.5F), 9);
  Rect rest = inset(track, 3, 3);
  const float width = rest.width() / static_cast<float>(choices.size());
  std::optional<std::string> picked;
  for (const Choice& choice : choices) {
    const Rect rect = cut_left(rest, width);
    const bool on = choice.value == chosen;
    if (on) fill(rect, theme().dark ? theme().outline : theme().card, 7);
    const Interaction input = two_state("option", rect, id + "." + choice.value, choice.label, on);
    draw_text(rect, choice.label, on ? Face::small_bold : Face::small,
              on || input.hovered ? theme().ink : theme().muted, Align::center);
    if (input.pressed && !on) picked = choice.value;
  }
  return picked;
}

std::optional<double> slider(Column& column, const Slider& look) {
  const std::string shown = look.value ? short_number(*look.value) : look.blank;
  Rect line = column.take(18);
  draw_text(cut_right(line, text_width(shown, Face::small) + 4), shown, Face::small,
            look.value ? theme().ink : theme().muted, Align::right);
  draw_text(line, look.label, Face::small_bold, theme().ink);

  const Rect rect = column.take(control_height() - 10);
  const Rect track = band(inset(rect, 8, 0), 4);
  const int last = static_cast<int>(look.stops.size()) - 1;
  const Interaction input = control({.kind = "slider",
                                     .label = look.label,
                                     .rect = rect,
                                     .id = look.id,
                                     .value = look.value ? shown : "",
                                     .low = look.stops.front(),
                                     .high = look.stops.back(),
                                     .step = last > 0 ? look.stops[1] - look.stops[0] : 1});
  const int stop = look.value ? static_cast<int>(nearest_stop(look.stops, *look.value)) : last / 2;
  const float share = last > 0 ? static_cast<float>(stop) / static_cast<float>(last) : 0.5F;
  const ImVec2 knob(std::lerp(track.min.x, track.max.x, share), track.center().y);
  fill(inset(track, -8, 0), theme().dark ? theme().outline : theme().line, 2);
  if (look.value) fill({rect.min.x, track.min.y, knob.x, track.max.y}, theme().warm_fill, 2);
  if (input.hovered || input.held) canvas().AddCircleFilled(knob, 12, faded(theme().warm_fill, 0.2F));
  canvas().AddCircleFilled(knob, 8, look.value ? theme().warm_fill : theme().outline);
  canvas().AddCircleFilled(knob, 5.5F, theme().card);

  std::optional<double> value = look.value;
  if (const int step = key_step(input, ImGuiKey_LeftArrow, ImGuiKey_RightArrow)) {
    value = look.stops[std::clamp(stop + step, 0, last)];
  }
  if (is_sliding(input)) {
    const float pointed = saturate((ImGui::GetMousePos().x - track.min.x) / track.width());
    value = look.stops[std::lround(pointed * static_cast<float>(last))];
  }
  if (input.given) value = parse_number(*input.given);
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
