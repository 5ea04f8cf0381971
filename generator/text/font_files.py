"""Reads font files, including collections and web fonts, and checks whether they may be embedded."""

import hashlib
import io
from dataclasses import dataclass
from functools import cached_property, lru_cache

import uharfbuzz as hb

from generator.core import limits
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.host.packs import require_pack

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")

_MOST_FACES = 100

# Bits of fsType (OpenType, OS/2): the two that allow embedding outweigh the one that restricts it.
_RESTRICTED, _ALLOWED, _WHOLE_OR_BITMAPS_ONLY = 0x2, 0xC, 0x300
_NEEDED_TABLES = ("head", "hhea", "hmtx", "maxp", "cmap")


@dataclass(frozen=True, eq=False)
class FontFile:
    """One font in a file. A collection holds several, which `index` tells apart."""

    data: bytes
    index: int

    @cached_property
    def face(self) -> hb.Face:
        return hb.Face(self.data, self.index)

    @cached_property
    def digest(self) -> str:
        return f"{hashlib.sha256(self.data).hexdigest()}-{self.index}"

    def name(self, *ids: int) -> str:
        """Return the first of these entries that the font's name table has."""
        return next(filter(None, (self.face.get_name(hb.OTNameIdPredefined(entry)) for entry in ids)), "")

    @cached_property
    def family(self) -> str:
        return self.name(16, 1)

    @cached_property
    def axes(self) -> dict[str, tuple[float, float]]:
        return {axis.tag: (axis.min_value, axis.max_value) for axis in self.face.axis_infos}

    @cached_property
    def style(self) -> dict[str, float]:
        font = hb.Font(self.face)
        return {tag.name.lower(): font.get_style_value(tag) for tag in hb.StyleTag}

    @property
    def is_italic(self) -> bool:
        return bool(self.style["italic"] or self.style["slant_angle"])

    def nearest_weight(self, weight: float) -> float:
        least, most = self.axes.get("wght", (self.style["weight"],) * 2)
        return min(most, max(least, weight))

    def refuse_unprintable(self) -> None:
        face = self.face
        rights = int.from_bytes(face.reference_table("OS/2").data[8:10])
        if (rights & _RESTRICTED and not rights & _ALLOWED) or rights & _WHOLE_OR_BITMAPS_ONLY:
            raise BadValueError(Message("font.forbids_embedding", family=self.family))
        if face.has_color_png or face.has_color_layers or face.has_color_paint:
            raise BadValueError(Message("font.coloured", family=self.family))


@lru_cache(maxsize=64)
def read_font_files(data: bytes) -> tuple[FontFile, ...]:
    if data.startswith((b"wOFF", b"wOF2")):
        data = _unpack_web_font(data)
    files = tuple(FontFile(data, index) for index in range(min(_MOST_FACES, hb.Face(data).count)))
    if not files or not all(map(_is_whole, files)):
        raise BadValueError(Message("font.unreadable"))
    return files


def _is_whole(file: FontFile) -> bool:
    """Whether the file is complete. HarfBuzz reads a truncated one as if the missing glyphs were blank."""
    start = int.from_bytes(file.data[12 + 4 * file.index :][:4]) if file.data.startswith(b"ttcf") else 0
    tags = file.face.table_tags
    entries = (file.data[at : at + 16] for at in range(start + 12, start + 12 + 16 * len(tags), 16))
    ends = (int.from_bytes(entry[8:12]) + int.from_bytes(entry[12:]) for entry in entries)
    return set(_NEEDED_TABLES) <= set(tags) and max(ends) <= len(file.data) and bool(file.face.unicodes)


def _unpack_web_font(data: bytes) -> bytes:
    require_pack("font-tools")
    from fontTools.ttLib import TTFont

    if int.from_bytes(data[16:20]) > limits.FILE_BYTES:
        raise BadValueError(Message("file.too_large", limit=limits.FILE_BYTES // 10**6))
    try:
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(plain := io.BytesIO(), reorderTables=None)
    except Exception as error:  # a damaged file raises whatever its parser stumbles over
        raise BadValueError(Message("font.unreadable")) from error
    return plain.getvalue()
