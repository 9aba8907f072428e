#include "ui/kit/fonts.hpp"

#include <utility>

namespace kindling::ui {
namespace {

struct FaceStyle {
  float size;
  float line_height;
  bool bold;
};

constexpr std::array<FaceStyle, 7> face_styles{{
    {11, 14, false},
    {12.5, 18, false},
    {12.5, 18, true},
    {14, 21, false},
    {14, 21, true},
    {17, 24, true},
    {26, 34, true},
}};

/// ImGui sizes a font from ascender to descender, which in Inter span this many ems.
constexpr float ems_per_line = 1.21F;

}  // namespace

Fonts::Fonts() {
  for (ImWchar character = ' '; character <= '~'; ++character) wanted_.AddChar(character);
  wanted_.AddText("…·×−±–’“”λβσ→");
}

void Fonts::load(std::string regular, std::string bold) {
  regular_ = std::move(regular);
  bold_ = std::move(bold);
  stale_ = true;
}

bool Fonts::refresh(float ratio) {
  if (!stale_ && ratio == ratio_) return false;
  stale_ = false;
  ratio_ = ratio;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  atlas.Flags = ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoBakedLines | ImFontAtlasFlags_NoPowerOfTwoHeight;
  if (!loaded()) {
    faces_.fill(atlas.AddFontDefault());
    return true;
  }
  ranges_.clear();
  wanted_.BuildRanges(&ranges_);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = ratio < 2 ? 3 : 2;
  config.RasterizerMultiply = ratio < 1.5F ? 1.15F : 1;  // unhinted stems look washed out on coarse screens
  for (std::size_t face = 0; face < faces_.size(); ++face) {
    std::string& file = face_styles[face].bold ? bold_ : regular_;
    faces_[face] = atlas.AddFontFromMemoryTTF(file.data(), static_cast<int>(file.size()),
                                              face_styles[face].size * ems_per_line * ratio, &config, ranges_.Data);
    faces_[face]->Scale = 1 / ratio;
  }
  return true;
}

const ImFontGlyph& Fonts::glyph(Face face, unsigned character) {
  if (character < ' ') character = ' ';
  if (character >= IM_UNICODE_CODEPOINT_MAX) character = IM_UNICODE_CODEPOINT_INVALID;
  if (!wanted_.GetBit(character)) {
    wanted_.SetBit(character);
    stale_ = true;
  }
  return *font(face)->FindGlyph(static_cast<ImWchar>(character));
}

float Fonts::line_height(Face face) { return face_styles[static_cast<std::size_t>(face)].line_height; }

}  // namespace kindling::ui
