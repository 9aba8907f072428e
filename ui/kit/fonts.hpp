#pragma once

#include <imgui.h>

#include <array>
#include <cstdint>
#include <string>

namespace kindling::ui {

/// The type scale.
enum class Face : std::uint8_t { tiny, small, small_bold, body, bold, title, display };

/// The atlas holds only the characters that have been shown, at the screen's own resolution. That keeps the start
/// quick, and any title in the fonts' alphabets still appears one frame after it is first asked for.
class Fonts {
 public:
  Fonts();

  void load(std::string regular, std::string bold);
  bool loaded() const { return !regular_.empty(); }

  /// Rebuilds the atlas if it is stale or was made for another pixel ratio, and says whether it did.
  bool refresh(float ratio);
  bool stale() const { return stale_; }
  float ratio() const { return ratio_; }

  ImFont* font(Face face) const { return faces_[static_cast<std::size_t>(face)]; }
  /// In device pixels.
  const ImFontGlyph& glyph(Face face, unsigned character);

  static float line_height(Face face);

 private:
  std::string regular_;
  std::string bold_;
  std::array<ImFont*, 7> faces_{};
  ImFontGlyphRangesBuilder wanted_;
  ImVector<ImWchar> ranges_;
  float ratio_ = 0;
  bool stale_ = true;
};

}  // namespace kindling::ui
