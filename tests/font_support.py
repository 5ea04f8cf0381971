"""Fonts in every format, derived from the bundled ones under other names."""

import io
from functools import cache
from pathlib import Path

from fontTools import subset, varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from support import REPOSITORY

NOTO = Path("/usr/share/fonts/truetype/noto")


def saved(font, flavor=None):
    font.flavor = flavor
    font.save(file := io.BytesIO())
    return file.getvalue()


def opened(data):
    return TTFont(io.BytesIO(data))


@cache
def derived(style="SemiBold", family="Probe", weight=400, rights=0):
    font = TTFont(REPOSITORY / f"templates/fonts/Nunito-{style}.ttf")
    cutter = subset.Subsetter(subset.Options(layout_features=["kern"], drop_tables=["STAT"]))
    cutter.populate(unicodes=[*range(32, 127), *map(ord, "äöüÄÖÜß„“·×–•°²")])
    cutter.subset(font)
    font["name"].names = []
    for entry, text in ((1, family), (2, style), (6, f"{family}-{style}")):
        font["name"].setName(text, entry, 3, 1, 0x409)
    font["OS/2"].usWeightClass, font["OS/2"].fsType = weight, rights
    return saved(font)


@cache
def otf(style="Black", family="Plakat"):
    font = opened(derived(style, family))
    glyphs, strings = font.getGlyphSet(), {}
    for name in font.getGlyphOrder():
        glyphs[name].draw(pen := T2CharStringPen(glyphs[name].width, glyphs))
        strings[name] = pen.getCharString()
    for table in ("glyf", "loca", "prep", "gasp"):
        font.tables.pop(table, None)
        font.reader.tables.pop(table, None)
    builder = FontBuilder(font=font)
    builder.isTTF = False
    builder.setupCFF(f"{family}-{style}", {}, strings, {})
    builder.setupMaxp()
    builder.setupPost(keepGlyphNames=False)
    return saved(font)


@cache
def variable(family="Stufenlos"):
    """Its default is its heaviest, so that a print in the default shows."""
    space = DesignSpaceDocument()
    space.addAxisDescriptor(name="weight", tag="wght", minimum=400, default=900, maximum=900)
    for style, weight in (("SemiBold", 400), ("ExtraBold", 700), ("Black", 900)):
        space.addSourceDescriptor(font=opened(derived(style, family, weight)), location={"weight": weight})
    return saved(varLib.build(space, exclude=["GPOS", "GDEF", "GSUB"])[0])


def collection(*fonts):
    together = TTCollection()
    together.fonts = list(map(opened, fonts))
    together.save(file := io.BytesIO())
    return file.getvalue()


def square_font(characters, family="Quadrat"):
    """A font that draws each of the characters as a square of one em, as Chinese and Japanese fonts do."""
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in ((100, 800), (900, 800), (900, 0)):
        pen.lineTo(corner)
    pen.closePath()
    names = {ord(character): f"u{ord(character):X}" for character in sorted(set(characters))}
    order = [".notdef", *names.values()]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    builder.setupGlyf(dict.fromkeys(order, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(order, (1000, 100)))
    builder.setupHorizontalHeader(ascent=880, descent=-120)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    return saved(builder.font)
