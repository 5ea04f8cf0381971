"""One font at one weight and slant. It shapes text with HarfBuzz into positioned glyphs, which writers only place."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple, cast

import uharfbuzz as hb
from fontTools.misc.transform import Transform

from generator.core.paths import CurvePen, Curves, transform_outline
from generator.text.font_files import FontFile

# Glyphs and their positions count in thousandths of an em, as in PDF.
EM = 1000
BOLD_FROM = 600
_MADE_BOLD, _MADE_SLANT = 0.03, 0.2
_MOST_SHAPERS, _MOST_WORDS = 50, 50_000
_TABULAR = {"tnum": True, "kern": False}
_ADVANCE, _ID, _POSITION = attrgetter("advance"), attrgetter("codepoint"), attrgetter("position")


class Glyph(NamedTuple):
    id: int
    advance: float
    # Right and up from the pen.
    dx: int
    dy: int
    # Its share of what was typed, which may be nothing.
    text: str


class Shaped:
    """Glyphs from left to right. `width` is in ems. It is compared by identity, so that looking it up is quick."""

    __slots__ = ("glyphs", "width")

    def __init__(self, glyphs: Iterable[Glyph]) -> None:
        self.glyphs = tuple(glyphs)
        self.width: float = sum(map(_ADVANCE, self.glyphs)) / EM


class Font:
    """Use `font_at`, so that each is made once."""

    def __init__(self, file: FontFile, weight: float, *, emboldened: bool, slanted: bool) -> None:
        self.file, self._font = file, hb.Font(file.face)
        self._font.scale = EM, EM
        wishes = {"wght": weight} | ({"ital": 1, "slnt": -12} if slanted else {})
        self.location: Mapping[str, float] = {
            tag: min(file.axes[tag][1], max(file.axes[tag][0], wish))
            for tag, wish in wishes.items()
            if tag in file.axes
        }
        self._font.set_variations(self.location)
        is_sheared = slanted and not self.location.keys() & {"ital", "slnt"}
        self._font.synthetic_bold = _MADE_BOLD if emboldened else 0
        self._font.synthetic_slant = _MADE_SLANT if is_sheared else 0
        # Then its outlines are no longer those in its file.
        self.is_made = emboldened or is_sheared
        styles = {f"{weight:g}": "wght" in file.axes, "Bold": emboldened, "Italic": slanted}
        self.name = "-".join([file.name(6) or "Font", *(style for style, applies in styles.items() if applies)])
        self.key = f"{file.digest}-{self.name}"
        self._characters = frozenset(map(chr, file.face.unicodes))
        # These caches belong to the instance, so that they are freed with it.
        self._get_shaper = lru_cache(maxsize=_MOST_SHAPERS)(self._make_shaper)
        self.outline = cache(self._make_outline)

    def has(self, text: str) -> bool:
        return self._characters.issuperset(text)

    @cached_property
    def cap_height(self) -> float:
        """In ems, as is `descent`."""
        return self._extents("H", 0.7, 0)[0]

    @cached_property
    def descent(self) -> float:
        return self._extents("p", 0, 0.2)[1]

    def _extents(self, letter: str, *otherwise: float) -> tuple[float, ...]:
        box = self.has(letter) and self._font.get_glyph_extents(self._font.get_nominal_glyph(ord(letter)))
        return (box.y_bearing / EM, -(box.y_bearing + box.height) / EM) if box else otherwise

    def advance(self, glyph: int) -> int:
        return int(self._font.get_glyph_h_advance(glyph))

    def shaper(self, is_rtl: bool = False, spacing: float = 0, is_tabular: bool = False) -> Callable[[str], Shaped]:
        """It shapes each word once. `spacing` goes after each letter, in ems."""
        return self._get_shaper(is_rtl, spacing, is_tabular)

    def _make_shaper(self, is_rtl: bool, spacing: float, is_tabular: bool) -> Callable[[str], Shaped]:
        return lru_cache(maxsize=_MOST_WORDS)(lambda text: Shaped(self._glyphs(text, is_rtl, spacing, is_tabular)))

    def _glyphs(self, text: str, is_rtl: bool, spacing: float, is_tabular: bool) -> Iterator[Glyph]:
        buffer = hb.Buffer()
        buffer.add_codepoints([*map(ord, text)])
        # Not the machine's language, which would make a print depend on it.
        buffer.language, buffer.direction = "und", "rtl" if is_rtl else "ltr"
        buffer.guess_segment_properties()
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        features = {"liga": False, "clig": False} if spacing else {}
        hb.shape(self._font, buffer, features | _TABULAR if is_tabular else features)
        infos, positions = buffer.glyph_infos, buffer.glyph_positions or ()
        if len(infos) == len(text) and not (is_rtl or spacing or is_tabular):
            return map(_glyph, map(_ID, infos), map(_POSITION, positions), text)
        shares = _shares(text, [info.cluster for info in infos], is_rtl)
        return self._adjust_glyphs(zip(map(_ID, infos), positions, shares, strict=True), is_rtl, spacing, is_tabular)

    def _adjust_glyphs(
        self, glyphs: Iterable[tuple[int, hb.GlyphPosition, str]], is_rtl: bool, spacing: float, is_tabular: bool
    ) -> Iterator[Glyph]:
        widest = self._digit_width if is_tabular else 0
        for glyph, position, share in glyphs:
            advance = position.x_advance
            if is_rtl and len(share) > 1 and self.has(" "):
                # Viewers turn such text round letter by letter, so a ligature's other letters get blanks of their own.
                yield from (Glyph(self._font.get_nominal_glyph(ord(" ")), 0, 0, 0, letter) for letter in share[:0:-1])
                share = share[0]
            # A font may have no tabular figures of its own.
            spare = max(0, widest - advance) if share.isdecimal() else 0
            extra = spacing * EM if advance else 0
            yield Glyph(glyph, advance + spare + extra, position.x_offset + spare // 2, position.y_offset, share)

    @cached_property
    def _digit_width(self) -> int:
        buffer = hb.Buffer()
        buffer.add_str("0123456789")
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, _TABULAR)
        return int(max(position.x_advance for position in buffer.glyph_positions))

    def _make_outline(self, glyph: int) -> Curves:
        """EM high, with y downwards."""
        self._font.draw_glyph_with_pen(glyph, pen := CurvePen())
        return cast(Curves, transform_outline(pen.curves, Transform(1, 0, 0, -1, 0, 0)))

    def draw(self, glyph: int, pen: object) -> None:
        self._font.draw_glyph_with_pen(glyph, pen)


@lru_cache(maxsize=256)
def font_at(file: FontFile, weight: float, emboldened: bool = False, slanted: bool = False) -> Font:
    return Font(file, weight, emboldened=emboldened, slanted=slanted)


@lru_cache(maxsize=8192)
def _glyph(glyph: int, position: tuple[int, int, int, int], text: str) -> Glyph:
    """Words share their glyphs, which takes far less memory."""
    dx, dy, advance, _ = position
    return Glyph(glyph, advance, dx, dy, text)


def _shares(text: str, clusters: list[int], is_rtl: bool) -> list[str]:
    """The text, dealt out to the glyphs in the order of reading, so that it is copied as it was typed."""
    if len(clusters) == len(text):
        return list(text[::-1] if is_rtl else text)
    runs = [(start, len(list(run))) for start, run in itertools.groupby(clusters[::-1] if is_rtl else clusters)]
    starts = [0, *(start for start, _ in runs[1:])]
    shares: list[str] = []
    for (_, count), start, end in zip(runs, starts, [*starts[1:], len(text)], strict=False):
        part = text[start:end]
        shares += [*(part[at : at + 1] for at in range(count - 1)), part[count - 1 :]]
    return shares[::-1] if is_rtl else shares
