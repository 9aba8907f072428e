#!/usr/bin/env python3
"""Regenerates assets/fonts from Inter. Needs Debian's fonts-inter and python3-fonttools."""

from pathlib import Path

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

INTER = Path("/usr/share/fonts/opentype/inter")
FONTS = Path(__file__).resolve().parent.parent / "assets" / "fonts"
WEIGHTS = {"regular": "Inter-Regular.otf", "bold": "Inter-SemiBold.otf"}
# Latin with its European and Vietnamese accents, Greek, Cyrillic, punctuation, and the formulas' symbols.
CHARACTERS = (
    "20-7e,a0-17f,1a0-1a1,1af-1b0,218-21b,1ea0-1ef9,384-3ce,400-45f,490-491,"
    "2013-2014,2016,2018-201e,2022,2026,2032,20ac,2122,2190-2193,2212,2248,2264-2265,1d62"
)


def to_truetype(font):
    """Swaps cubic outlines for quadratic ones."""
    outlines = font.getGlyphSet()
    glyphs = {}
    for name in font.getGlyphOrder():
        pen = TTGlyphPen(outlines)
        outlines[name].draw(Cu2QuPen(pen, max_err=4, reverse_direction=True))
        glyphs[name] = pen.glyph()
    del font["CFF "]
    font.sfntVersion = "\0\1\0\0"
    builder = FontBuilder(font=font)
    builder.isTTF = True
    builder.setupGlyf(glyphs)
    builder.setupMaxp()


for weight, source in WEIGHTS.items():
    font = TTFont(INTER / source, recalcTimestamp=False)
    # Dear ImGui applies neither hints nor OpenType features.
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    subsetter.subset(font)
    to_truetype(font)
    font.save(FONTS / f"{weight}.ttf")
