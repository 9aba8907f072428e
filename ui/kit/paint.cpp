#include "ui/kit/paint.hpp"

#include <algorithm>
#include <cmath>

namespace kindling::ui {
namespace {

/// The glyph of the first character of `text`, and that character's length in bytes.
std::pair<const ImFontGlyph&, std::size_t> first_glyph(std::string_view text, Face face) {
  const auto [character, length] = first_character(text);
  return {surface().fonts.glyph(face, character), length};
}

/// How many bytes of `text` fit into `width`.
std::size_t fitting_bytes(std::string_view text, Face face, float width) {
  std::size_t bytes = 0;
  for (float room = width * surface().fonts.ratio() + 0.1F; bytes < text.size();) {
    const auto [glyph, length] = first_glyph(text.substr(bytes), face);
    room -= glyph.AdvanceX;
    if (room < 0) break;
    bytes += length;
  }
  return bytes;
}

std::string shortened(std::string_view text, Face face, float width) {
  if (fitting_bytes(text, face, width) == text.size()) return std::string(text);
  return std::string(text.substr(0, fitting_bytes(text, face, width - text_width("…", face)))) + "…";
}

/// ImGui's own text snaps to logical pixels, which blurs it at fractional ratios. `start` is on the line's middle.
void draw_glyphs(ImDrawList& list, ImVec2 start, ImVec2 along, std::string_view text, Face face, Color color) {
  const float pixel = 1 / surface().fonts.ratio();
  const ImVec2 down(-along.y, along.x);
  ImVec2 pen = snapped(start - down * (surface().fonts.font(face)->FontSize * pixel / 2 + pixel / 2));
  while (!text.empty()) {
    const auto [glyph, length] = first_glyph(text, face);
    text.remove_prefix(length);
    const auto at = [&](float x, float y) { return pen + along * (x * pixel) + down * (y * pixel); };
    if (glyph.Visible != 0) {
      list.PrimReserve(6, 4);
      list.PrimQuadUV(at(glyph.X0, glyph.Y0), at(glyph.X1, glyph.Y0), at(glyph.X1, glyph.Y1), at(glyph.X0, glyph.Y1),
                      {glyph.U0, glyph.V0}, {glyph.U1, glyph.V0}, {glyph.U1, glyph.V1}, {glyph.U0, glyph.V1}, color);
    }
    pen = at(glyph.AdvanceX, 0);
  }
}

}  // namespace

ImVec2 snapped(ImVec2 point) {
  const float ratio = surface().fonts.ratio();
  return ImVec2(std::round(point.x * ratio), std::round(point.y * ratio)) / ratio;
}

void fill(const Rect& rect, Color color, float rounding) {
  canvas().AddRectFilled(snapped(rect.min), snapped(rect.max), color, rounding);
}

void stroke(const Rect& rect, Color color, float rounding, float thickness) {
  const float ratio = surface().fonts.ratio();
  const float whole = std::max(std::floor(thickness * ratio), 1.0F) / ratio;
  const ImVec2 half(whole / 2, whole / 2);
  canvas().PathRect(snapped(rect.min) + half, snapped(rect.max) - half, rounding);
  canvas().PathStroke(color, ImDrawFlags_Closed, whole);
}

float text_width(std::string_view text, Face face) {
  float width = 0;
  while (!text.empty()) {
    const auto [glyph, length] = first_glyph(text, face);
    width += glyph.AdvanceX;
    text.remove_prefix(length);
  }
  return width / surface().fonts.ratio();
}

std::vector<std::string_view> wrap_lines(std::string_view text, Face face, float width) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view rest = text.substr(0, text.find('\n'));
    std::size_t end = fitting_bytes(rest, face, width);
    if (end < rest.size()) {
      const std::size_t space = rest.rfind(' ', end);
      end = space != std::string_view::npos && space > 0 ? space : std::max(end, first_glyph(rest, face).second);
    }
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end);
    if (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
  }
  return lines;
}

void draw_text(const Rect& rect, std::string_view text, Face face, Color color, Align align) {
  if (!in_sight(inset(rect, -1, -12))) return;
  const std::string shown = shortened(text, face, rect.width());
  const float indent = (rect.width() - text_width(shown, face)) * static_cast<float>(align) / 2;
  draw_glyphs(canvas(), {rect.min.x + indent, rect.center().y}, {1, 0}, shown, face, color);
}

void draw_text_upwards(const Rect& rect, std::string_view text, Face face, Color color) {
  draw_glyphs(canvas(), {rect.center().x, rect.max.y}, {0, -1}, shortened(text, face, rect.height()), face, color);
}

void draw_tip(const Rect& anchor, const Texts& lines, float right_limit) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float line_height = Fonts::line_height(Face::small);
  const auto face_of = [&](const std::string& line) { return &line == lines.data() ? Face::small_bold : Face::small; };
  float width = 0;
  for (const std::string& line : lines) width = std::max(width, text_width(line, face_of(line)));
  width = std::min(width, screen.x - 36);
  const ImVec2 size(width + 20, line_height * static_cast<float>(lines.size()) + 12);
  const float left = std::min(anchor.center().x - size.x / 2, std::min(right_limit, screen.x - 8) - size.x);
  ImVec2 corner(std::max(left, 8.0F), anchor.min.y - size.y - 8);
  if (corner.y < 4) corner.y = anchor.max.y + 8;

  ImDrawList& front = *ImGui::GetForegroundDrawList();
  front.AddRectFilled(snapped(corner), snapped(corner + size), theme().ink, 7);
  ImVec2 pen = corner + ImVec2(10, 6 + line_height / 2);
  for (const std::string& line : lines) {
    draw_glyphs(front, pen, {1, 0}, shortened(line, face_of(line), width), face_of(line), theme().card);
    pen.y += line_height;
  }
}

}  // namespace kindling::ui
