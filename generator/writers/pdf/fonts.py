"""Embeds fonts in a PDF, as subsets of up to 255 glyphs that each record the text that they stand for."""

import hashlib
import io
import re
import struct
import zlib
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

import uharfbuzz as hb
from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.ttfonts import TTFontMaker

from generator.drawing.nodes import Run
from generator.host.packs import require_pack
from generator.text.fonts import EM, Font, Glyph, Shaped

_CODES = 255
_SYMBOLIC = 4
_NOT_PLAIN = "!"
_KEPT_TABLES = ("head", "hhea", "hmtx", "maxp", "loca", "glyf", "name", "OS/2", "post")
# Redrawn outlines are stored on a grid this many times finer than EM, and may be off by one unit of it.
_FINER = 4


class EmbeddedFont:
    def __init__(self, font: Font, name: str) -> None:
        self._font, self._name = font, name
        # The character codes are keyed by glyph and text, since one glyph may stand for different texts.
        self._codes: dict[tuple[int, str], int] = {}
        self._plain_glyph = cache(self._encode_plain_glyph)
        self._plain_word = cache(self._encode_plain_word)

    def encode_runs(self, runs: list[Run]) -> tuple[str, bool]:
        """Return the operators for the inside of a text object, and whether any glyph was left out.

        A glyph is left out if it stands for no text, and the caller then draws it as a shape.
        """
        size = runs[0].size
        parts, lacks = [usual := f"/{self._name}-0 {size:.4f} Tf"], False
        for run in runs:
            parts.append(f"1 0 0 -1 {run.x:.3f} {run.y:.3f} Tm")
            if _NOT_PLAIN not in (shown := "".join(map(self._plain_word, run.words))):
                parts.append(f"[{shown}] TJ")
                continue
            for glyph in (glyph for word in run.words for glyph in word.glyphs):
                if glyph.text:
                    subset, part = self._encode_glyph(glyph)
                    parts.append(f"/{self._name}-{subset} {size:.4f} Tf {glyph.dy * size / EM:.4f} Ts [{part}] TJ")
                else:
                    parts.append(f"{usual} [{-glyph.advance:g}] TJ")
                    lacks = True
            parts.append(f"0 Ts {usual}")
        return " ".join(parts), lacks

    def _encode_plain_word(self, word: Shaped) -> str:
        return "".join(map(self._plain_glyph, word.glyphs)).replace("><", "")

    def _encode_plain_glyph(self, glyph: Glyph) -> str:
        """Return the glyph's part of a TJ array, or `_NOT_PLAIN` unless it is baseline text in the first subset."""
        if not glyph.text or glyph.dy:
            return _NOT_PLAIN
        subset, part = self._encode_glyph(glyph)
        return _NOT_PLAIN if subset else part

    def _encode_glyph(self, glyph: Glyph) -> tuple[int, str]:
        subset, code = divmod(self._codes.setdefault((glyph.id, glyph.text), len(self._codes)), _CODES)
        back = self._font.advance(glyph.id) + glyph.dx - glyph.advance
        return subset, f"{f'{-glyph.dx} ' if glyph.dx else ''}<{code + 1:02x}>{f'{back:.6g} ' if back else ''}"

    def add_to(self, document: Any) -> None:
        entries = list(self._codes) or [(0, " ")]
        for subset, first in enumerate(range(0, len(entries), _CODES)):
            font = self._make_font_dictionary(document, entries[first : first + _CODES])
            document.idToObject[pdfdoc.BasicFonts].dict[f"{self._name}-{subset}"] = document.Reference(font)

    def _make_font_dictionary(self, document: Any, entries: list[tuple[int, str]]) -> Any:
        font, glyphs = self._font, [glyph for glyph, _ in entries]
        tag = "".join(
            chr(ord("A") + byte % 26) for byte in hashlib.sha256(repr((font.key, entries)).encode()).digest()[:6]
        )
        name = f"/{tag}+{re.sub(r'[^A-Za-z0-9-]', '', font.name)[:100]}"
        tables, renumbered = _subset_font(font, {0, *glyphs}) or _redraw_glyphs(font, {0, *glyphs})
        maker = TTFontMaker()
        codes = [0, *(renumbered[glyph] for glyph in glyphs)]
        cmap = struct.pack(f">4HI5H{len(codes)}H", 0, 1, 1, 0, 12, 6, 10 + 2 * len(codes), 0, 0, len(codes), *codes)
        for table, content in {**tables, "cmap": cmap}.items():
            maker.add(table, content)
        program = maker.makeStream()
        scale = EM / int.from_bytes(tables["head"][18:20])
        descriptor = {
            "Type": "/FontDescriptor", "FontName": name, "Flags": _SYMBOLIC, "ItalicAngle": 0, "StemV": 80,
            "FontBBox": pdfdoc.PDFArray([round(side * scale) for side in struct.unpack(">4h", tables["head"][36:44])]),
            "CapHeight": round(font.cap_height * EM), "Ascent": round((1 - font.descent) * EM),
            "Descent": round(-font.descent * EM), "FontFile2": _add_stream(document, program, Length1=len(program)),
        }  # fmt: skip
        return pdfdoc.PDFDictionary({
            "Type": "/Font", "Subtype": "/TrueType", "BaseFont": name, "FirstChar": 1, "LastChar": len(glyphs),
            "Widths": pdfdoc.PDFArray(list(map(font.advance, glyphs))),
            "FontDescriptor": document.Reference(pdfdoc.PDFDictionary(descriptor)),
            "ToUnicode": _add_stream(document, _make_to_unicode_map([text for _, text in entries])),
        })  # fmt: skip


_Tables = tuple[dict[str, bytes], Mapping[int, int]]


def _subset_font(font: Font, glyphs: Collection[int]) -> _Tables | None:
    """Return the tables of a subset, and each glyph's new number.

    Return None unless the file's own TrueType outlines can be used.
    """
    if font.is_synthetic or "glyf" not in font.file.face.table_tags:
        return None
    wanted = hb.SubsetInput()
    wanted.glyph_set.update(glyphs)
    wanted.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NO_LAYOUT_CLOSURE | hb.SubsetFlags.SET_OVERLAPS_FLAG
    wanted.drop_table_tag_set.update(int.from_bytes(tag) for tag in (b"GSUB", b"GPOS", b"GDEF"))
    if font.file.axes:
        wanted.pin_all_axes_to_default(font.file.face)
        for tag, value in font.location.items():
            wanted.pin_axis_location(font.file.face, tag, value)
    try:
        face = (plan := hb.SubsetPlan(font.file.face, wanted)).execute()
    except (RuntimeError, MemoryError):
        return None
    face = hb.Face(face.blob.data)
    return _read_tables(face), dict(plan.old_to_new_glyph_mapping.items())


def _redraw_glyphs(font: Font, glyphs: Collection[int]) -> _Tables:
    """Build TrueType tables by drawing the glyphs again, for CFF fonts and for synthesised bold or slant."""
    require_pack("font-tools")
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names = {glyph: f"glyph{glyph}" if glyph else ".notdef" for glyph in sorted(glyphs)}
    drawn = {}
    for glyph, name in names.items():
        pen = TTGlyphPen(None)
        font.draw(glyph, TransformPen(Cu2QuPen(pen, max_err=1), (_FINER, 0, 0, _FINER, 0, 0)))
        drawn[name] = pen.glyph()
    builder = FontBuilder(EM * _FINER)
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(drawn))
    builder.setupGlyf(drawn)
    builder.setupHorizontalMetrics(
        {name: (max(0, font.advance(glyph)) * _FINER, drawn[name].xMin) for glyph, name in names.items()}
    )
    builder.setupHorizontalHeader(
        ascent=round((1 - font.descent) * EM * _FINER), descent=round(-font.descent * EM * _FINER)
    )
    builder.setupNameTable(
        {"familyName": font.file.family, "psName": font.name, "copyright": font.file.name(0)}, mac=False
    )
    builder.setupPost(keepGlyphNames=False)
    builder.save(file := io.BytesIO())
    return _read_tables(hb.Face(file.getvalue())), {glyph: number for number, glyph in enumerate(names)}


def _read_tables(face: hb.Face) -> dict[str, bytes]:
    return {tag: face.reference_table(tag).data for tag in _KEPT_TABLES if tag in face.table_tags}


def _make_to_unicode_map(texts: list[str]) -> bytes:
    # A no-break space is recorded as a plain space, so that a search for a space finds it too.
    lines = [
        f"<{code:02x}> <{text.replace(chr(0xA0), ' ').encode('utf-16-be').hex()}>" for code, text in enumerate(texts, 1)
    ]
    blocks = (lines[first : first + 100] for first in range(0, len(lines), 100))
    return "\n".join([
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <00> <ff> endcodespacerange",
        *(line for block in blocks for line in (f"{len(block)} beginbfchar", *block, "endbfchar")),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]).encode()  # fmt: skip


def _add_stream(document: Any, content: bytes, **entries: object) -> Any:
    dictionary = pdfdoc.PDFDictionary({"Filter": "/FlateDecode", **entries})
    return document.Reference(pdfdoc.PDFStream(dictionary, zlib.compress(content)))
