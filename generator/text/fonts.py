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
_SYNTHETIC_BOLD, _SYNTHETIC_SLANT = 0.03, 0.2
_MOST_SHAPERS, _MOST_WORDS = 50, 50_000
_FLAGS = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
_TABULAR = {"tnum": True, "kern": False}
_ADVANCE, _ID, _POSITION = attrgetter("advance"), attrgetter("codepoint"), attrgetter("position")


class Glyph(NamedTuple):
    id: int
    advance: float
    # The glyph's offset from the pen, to the right and upwards.
    dx: int
    dy: int
    # The characters that this glyph stands for, which may be none.
    text: str


class Shaped:
    """A shaped word: its glyphs from left to right, and its `width` in ems.

    It is compared by identity, so that looking it up in a cache is quick.
    """

    __slots__ = ("glyphs", "width")

    def __init__(self, glyphs: Iterable[Glyph]) -> None:
        self.glyphs = tuple(glyphs)
        self.width: float = sum(map(_ADVANCE, self.glyphs)) / EM


class Font:
    """A font file at one weight and slant. Get it from `get_font`, so that each is made only once."""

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
        self._font.synthetic_bold = _SYNTHETIC_BOLD if emboldened else 0
        self._font.synthetic_slant = _SYNTHETIC_SLANT if is_sheared else 0
        # Whether bold or slant is synthesised, so that the outlines differ from those in the file.
        self.is_synthetic = emboldened or is_sheared
        styles = {f"{weight:g}": "wght" in file.axes, "Bold": emboldened, "Italic": slanted}
        self.name = "-".join([file.name(6) or "Font", *(style for style, applies in styles.items() if applies)])
        self.key = f"{file.digest}-{self.name}"
        self.characters = frozenset(map(chr, file.face.unicodes))
        # These caches belong to the instance, so that they are freed with it.
        self._get_shaper = lru_cache(maxsize=_MOST_SHAPERS)(self._make_shaper)
        self.outline = cache(self._make_outline)

    def has(self, text: str) -> bool:
        return self.characters.issuperset(text)

    @cached_property
    def cap_height(self) -> float:
        """The height of a capital letter. Like `descent`, it is in ems."""
        return self._measure_letter("H", 0.7, 0)[0]

    @cached_property
    def descent(self) -> float:
        return self._measure_letter("p", 0, 0.2)[1]

    def _measure_letter(self, letter: str, *otherwise: float) -> tuple[float, ...]:
        box = self.has(letter) and self._font.get_glyph_extents(self._font.get_nominal_glyph(ord(letter)))
        return (box.y_bearing / EM, -(box.y_bearing + box.height) / EM) if box else otherwise

    def advance(self, glyph: int) -> int:
        return int(self._font.get_glyph_h_advance(glyph))

    def get_shaper(self, is_rtl: bool = False, spacing: float = 0, is_tabular: bool = False) -> Callable[[str], Shaped]:
        """Return a function that shapes a word and caches the result. `spacing` follows each letter, in ems."""
        return self._get_shaper(is_rtl, spacing, is_tabular)

    def _make_shaper(self, is_rtl: bool, spacing: float, is_tabular: bool) -> Callable[[str], Shaped]:
        return lru_cache(maxsize=_MOST_WORDS)(lambda text: Shaped(self._shape_text(text, is_rtl, spacing, is_tabular)))

    def _shape_text(self, text: str, is_rtl: bool, spacing: float, is_tabular: bool) -> Iterator[Glyph]:
        buffer = hb.Buffer()
        buffer.add_str(text)
        # The language is "undetermined", since the default is the machine's and would make prints differ.
        buffer.language, buffer.direction = "und", "rtl" if is_rtl else "ltr"
        buffer.guess_segment_properties()
        buffer.flags = _FLAGS
        features = {"liga": False, "clig": False} if spacing else {}
        hb.shape(self._font, buffer, features | _TABULAR if is_tabular else features)
        infos, positions = buffer.glyph_infos, buffer.glyph_positions or ()
        if len(infos) == len(text) and not (is_rtl or spacing or is_tabular):
            return map(_make_glyph, map(_ID, infos), map(_POSITION, positions), text)
        shares = _assign_text_to_glyphs(text, [info.cluster for info in infos], is_rtl)
        return self._adjust_glyphs(zip(map(_ID, infos), positions, shares, strict=True), is_rtl, spacing, is_tabular)

    def _adjust_glyphs(
        self, glyphs: Iterable[tuple[int, hb.GlyphPosition, str]], is_rtl: bool, spacing: float, is_tabular: bool
    ) -> Iterator[Glyph]:
        widest = self._digit_width if is_tabular else 0
        for glyph, position, share in glyphs:
            advance = position.x_advance
            if is_rtl and len(share) > 1 and self.has(" "):
                # PDF viewers reverse right-to-left text letter by letter when it is copied. So each further letter of a
                # ligature gets a blank glyph of its own.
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
        """Return a glyph's outline at the size EM, with y growing downwards."""
        self._font.draw_glyph_with_pen(glyph, pen := CurvePen())
        return cast(Curves, transform_outline(pen.curves, Transform(1, 0, 0, -1, 0, 0)))

    def draw(self, glyph: int, pen: object) -> None:
        self._font.draw_glyph_with_pen(glyph, pen)


@lru_cache(maxsize=256)
def get_font(file: FontFile, weight: float, emboldened: bool = False, slanted: bool = False) -> Font:
    return Font(file, weight, emboldened=emboldened, slanted=slanted)


@lru_cache(maxsize=8192)
def _make_glyph(glyph: int, position: tuple[int, int, int, int], text: str) -> Glyph:
    """Make a glyph. This is cached so that words share their glyph objects, which takes far less memory."""
    dx, dy, advance, _ = position
    return Glyph(glyph, advance, dx, dy, text)


def _assign_text_to_glyphs(text: str, clusters: list[int], is_rtl: bool) -> list[str]:
    """Give each glyph its characters in reading order, so that text copied from the PDF is what was typed."""
    if len(clusters) == len(text):
        return list(text[::-1] if is_rtl else text)
    runs = [(start, len(list(run))) for start, run in itertools.groupby(clusters[::-1] if is_rtl else clusters)]
    starts = [0, *(start for start, _ in runs[1:])]
    shares: list[str] = []
    for (_, count), start, end in zip(runs, starts, [*starts[1:], len(text)], strict=False):
        part = text[start:end]
        shares += [*(part[at : at + 1] for at in range(count - 1)), part[count - 1 :]]
    return shares[::-1] if is_rtl else shares
