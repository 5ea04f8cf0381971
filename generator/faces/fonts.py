"""The bundled fonts and a game's own. The machine's fonts are never used."""

import hashlib
import io
import struct
import threading
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

from reportlab.pdfbase.ttfonts import TTFError, TTFont

from generator import builtin
from generator.faces.paths import CurvePen, Curves
from generator.machine.parts import need
from generator.messages import Message
from generator.problems import BadValueError

GLYPH_SIZE = 1000
_BOLD, BLACK_WEIGHT = 700, 900
# These join several emoji into one sign, which needs shaping. Printed one by one they would say something else.
_JOINERS = {0x200D, 0x20E3, *range(0x1F1E6, 0x1F200)}
# Letters of these directions need reordering and shaping.
_RIGHT_TO_LEFT = ("R", "AL")
# fontTools unpacks a glyph on first use, which two threads must not do at once.
_READING_GLYPHS = threading.Lock()


class Font:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self._glyphs: dict[str, Curves] = {}
        self._drawn: dict[str, Any] = {}
        self.name = "F" + hashlib.sha256(data).hexdigest()[:12]
        try:
            self.pdf_font = TTFont(self.name, io.BytesIO(data))
        except (TTFError, struct.error, KeyError, IndexError, ValueError, AssertionError) as error:
            raise BadValueError(Message("font.unreadable", reason=error)) from error
        face = self.pdf_font.face
        self._advances: dict[str, float] = {
            chr(code): width / 1000 for code, width in face.charWidths.items() if face.charToGlyph.get(code)
        }

    def has(self, character: str) -> bool:
        return character in self._advances

    def width(self, text: str) -> float:
        """In ems."""
        return sum(map(self._advances.__getitem__, text))

    def outline(self, text: str, x: float, y: float, size: float, spacing: float) -> Curves:
        from fontTools.pens.transformPen import TransformPen

        scale, pen = size / self._outlines[2], CurvePen()
        for character in text:
            self._contours(character).replay(TransformPen(pen, (scale, 0, 0, -scale, x, y)))
            x += self._advances[character] * size + spacing
        return pen.curves

    def glyph(self, character: str) -> Curves:
        """One character, GLYPH_SIZE high."""
        if character not in self._glyphs:
            self._glyphs[character] = self.outline(character, 0, 0, GLYPH_SIZE, 0)
        return self._glyphs[character]

    def _contours(self, character: str) -> Any:
        from fontTools.pens.recordingPen import DecomposingRecordingPen

        if character not in self._drawn:
            glyphs, names, _ = self._outlines
            # An umlaut is stored as references to a letter and its dots.
            contours = DecomposingRecordingPen(glyphs)
            with _READING_GLYPHS:
                glyphs[names[ord(character)]].draw(contours)
            self._drawn[character] = contours
        return self._drawn[character]

    @cached_property
    def _outlines(self) -> tuple[Any, dict[int, str], int]:
        from fontTools.ttLib import TTFont as OpenTypeFont

        font = OpenTypeFont(io.BytesIO(self.data))
        # ReportLab prints a no-break space as a space, whether or not the font has one.
        names = {0xA0: font.getBestCmap().get(0x20), **font.getBestCmap()}
        return font.getGlyphSet(), names, font["head"].unitsPerEm


@cache
def bundled(name: str) -> Font:
    need(name)
    return Font((builtin.TEMPLATES / "fonts" / f"{name}.ttf").read_bytes())


class Fonts:
    """Chooses a font for each character: the game's own, then Nunito, then Noto Emoji."""

    def __init__(self, regular: Font | None = None, bold: Font | None = None, italic: Font | None = None) -> None:
        self._regular, self._bold, self._italic = regular, bold, italic

    def split(self, text: str, weight: int, italic: bool) -> Iterator[tuple[str, Font]]:
        first = next(self._choices(weight, italic))
        if text.isascii() and all(map(first.has, text)):
            yield text, first
            return
        start, current = 0, first
        for index, character in enumerate(text):
            font = self._font_for(character, weight, italic)
            if font is not current and index:
                yield text[start:index], current
                start = index
            current = font
        yield text[start:], current

    def _font_for(self, character: str, weight: int, italic: bool) -> Font:
        if ord(character) not in _JOINERS and unicodedata.bidirectional(character) not in _RIGHT_TO_LEFT:
            for font in self._choices(weight, italic):
                if font.has(character):
                    return font
        name = unicodedata.name(character, "?").lower()
        raise BadValueError(
            Message("text.unprintable", character=character, number=ord(character), name=name), character
        )

    def _choices(self, weight: int, italic: bool) -> Iterator[Font]:
        bold = weight >= _BOLD
        # Where the game has no such style, Nunito's is used, so that emphasis is never lost.
        if own := (self._italic if italic else self._bold if bold else self._regular):
            yield own
        if weight >= BLACK_WEIGHT and not italic:
            yield self._regular or bundled("Nunito-Black")
        yield bundled(f"Nunito-{'Extra' if bold else 'Semi'}Bold{'Italic' if italic else ''}")
        if self._regular:
            yield self._regular
        yield bundled("NotoEmoji-SemiBold")
