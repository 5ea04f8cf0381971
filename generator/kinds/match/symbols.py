"""Turns entries into symbols: a drawing in its own outline, a photo in a frame, or a word on a coloured plate."""

import math
import re
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from generator.core.geometry import MM_PER_POINT, Rect
from generator.core.problems import BadValueError, Findings, GameError
from generator.drawing import palette
from generator.drawing.framing import split_link
from generator.drawing.nodes import Drawing
from generator.faces.renderer import RenderCache, Renderer
from generator.folder.settings import Look
from generator.game.decks.pictures import is_drawing
from generator.game.fonts import load_fonts
from generator.game.kind import Sources
from generator.kinds.match.packing import DIRECTIONS, STEPS, Outline, Placement, Reach
from generator.kinds.match.reach import measure_drawing, measure_rounded_box
from generator.text.families import HEADING_WEIGHT
from generator.text.markup import LINE_BREAK, resolve_line_breaks
from generator.text.words import Style

# Dark type can be read on each of these.
_COLOURS = ("yellow", "water", "pink", "grass", "orange", "sky", "peach", "stone")
# A word's plate, in ems: its line height, its margins beside and above the text, and the line widths that are tried.
_LEADING, _BESIDE, _ABOVE = 1.05, 0.5, 0.42
_LINE_WIDTHS = (4, 5, 6, 7, 8, 9, 10, 12, 15, 20)
# A longer word is hyphenated, in ems.
_LONGEST_WORD = 9
_LEAST_PT = 6.5
# A picture's least mean radius, in mm.
_LEAST_RADIUS = 3.5
_WIDEST_PHOTO = 1.5
# Upside down, these read as another number.
_TURNABLE = re.compile(r"[0689]*[69][0689]*")
_MOST_CACHED = 1000


class Symbol(NamedTuple):
    """What match/parts.svg draws. Its lengths are for size 1, and measured from its centre."""

    outline: Outline
    box: Rect
    picture: str = ""
    word: str = ""
    colour: str = ""
    # The radius of its frame's or plate's corners. A drawing has neither.
    corner: float = 0
    em: float = 0

    def describe(self, placement: Placement) -> dict[str, object]:
        """Returns the values for the template, in mm."""
        size = placement.size
        values = {
            **placement._asdict(),
            "box": [round(length * size, 4) for length in self.box],
            "frame": list(self.box),
            "picture": self.picture,
            "word": self.word,
            "colour": self.colour,
            "corner": self.corner * size,
        }
        if self.word:
            beside, above = _BESIDE * self.em * size, _ABOVE * self.em * size
            # The text's box is a little larger than the text, so that rounding breaks no line.
            text = {"em": self.em * size, "beside": beside * 0.9, "above": above * 0.9}
            values |= text | {"leading": _LEADING, "is_underlined": bool(_TURNABLE.fullmatch(self.word))}
        return values


# Each picture's box and its ink's reach. They outlive a load, since the studio loads the game after each key.
_measured: dict[Hashable, tuple[Rect, Reach]] = {}


class SymbolMaker:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def make(self, picture: str, word: str, number: int) -> Symbol:
        """An entry with a picture is shown by that alone. `number` chooses the colour."""
        colour = palette.load_palette()["colour"][_COLOURS[number % len(_COLOURS)]]
        if not picture:
            return self._make_plate(word, number)._replace(word=word, colour=colour)
        box, reach = self._measure_picture(picture)
        if is_drawing(picture, self._sources.folder) and not split_link(picture)[1] and min(reach) > 0:
            return _normalise(reach, box)._replace(picture=picture)
        aspect = min(_WIDEST_PHOTO, max(1 / _WIDEST_PHOTO, box.width / box.height))
        return _make_rounded_box(aspect, 1, 0.22 * min(aspect, 1))._replace(picture=picture, colour=colour)

    @cached_property
    def _renderer(self) -> Renderer:
        # What is wrong with a font has been reported when the game was opened.
        sources = replace(self._sources, findings=Findings())
        look = Look.model_validate(sources.read_chosen_settings().get("look", {}))
        fonts = load_fonts(look, sources)
        return Renderer(sources.folder, sources.templates, fonts, sources.language.code, {}, dict, RenderCache())

    def _measure_picture(self, link: str) -> tuple[Rect, Reach]:
        """Returns its box and reach, both from the centre of its ink. A fault in it is reported where it is drawn."""
        with suppress(BadValueError, GameError):
            file = self._sources.folder.picture(split_link(link)[0])
            status = file.path.stat()
            if known := _measured.get(key := (file.path, file.embedded, status.st_mtime_ns, status.st_size)):
                return known
            picture = self._renderer.picture(link)
            found = _centre(picture) if isinstance(picture, Drawing) else (picture.box, (0.0,))
            if len(_measured) > _MOST_CACHED:
                _measured.clear()
            # A drawing that links to other files can change while its own file does not.
            if not isinstance(picture, Drawing) or b"<image" not in file.read_bytes():
                _measured[key] = found
            return found
        return Rect(0, 0, 1, 1), (0.0,)

    def _make_plate(self, word: str, number: int) -> Symbol:
        width, lines = min(self._list_text_blocks(word), key=lambda block: math.hypot(block[0], 1.8 * block[1]))
        height = lines * _LEADING + 2 * _ABOVE
        width = max(width + 2 * _BESIDE, height)
        symbol = _make_rounded_box(width, height, (0.35, 0.9)[(number + number // len(_COLOURS)) % 2])
        em = symbol.box.height / height
        return symbol._replace(em=em, outline=symbol.outline._replace(least=round(_LEAST_PT * MM_PER_POINT / em, 4)))

    def _list_text_blocks(self, word: str) -> list[tuple[float, int]]:
        """Returns the ways to break the text, each as its width in ems and its number of lines."""
        typesetter = self._renderer.typesetter
        style = typesetter.shaper.choose_family(Style(HEADING_WEIGHT))
        try:
            words = typesetter.shaper.shape_paragraphs([(resolve_line_breaks(word).replace("\n", LINE_BREAK), style)])
        except BadValueError:
            # A character that no font has is reported where the word is drawn.
            return [(_LONGEST_WORD, 1)]
        is_long = any(own.width > _LONGEST_WORD for paragraph in words for own in paragraph)
        widths = [width for width in _LINE_WIDTHS if not is_long or width >= 7]
        blocks = (typesetter.wrap(words, width, hyphenate=is_long) for width in widths)
        return [(max((line.indent + line.width for line in lines), default=1), len(lines) or 1) for lines in blocks]


def _centre(drawing: Drawing) -> tuple[Rect, Reach]:
    reach = measure_drawing(drawing)
    if not all(map(math.isfinite, reach)):
        return drawing.box, (0.0,)
    # This is the hull's Steiner point, which lies inside it however lopsided it is.
    x, y = (
        2 * math.fsum(own * way[axis] for own, way in zip(reach, DIRECTIONS, strict=True)) / STEPS for axis in (0, 1)
    )
    moved = tuple(own - x * across - y * down for own, (across, down) in zip(reach, DIRECTIONS, strict=True))
    return drawing.box.move(-x, -y), moved


def _make_rounded_box(width: float, height: float, corner: float) -> Symbol:
    symbol = _normalise(measure_rounded_box(width, height, corner), Rect(-width / 2, -height / 2, width, height))
    return symbol._replace(corner=corner * symbol.box.width / width)


def _normalise(reach: Reach, box: Rect) -> Symbol:
    mean = math.fsum(reach) / STEPS
    # Rounding hides the last bits, in which machines differ.
    outline = Outline(tuple(round(own / mean, 4) + 0.0001 for own in reach), _LEAST_RADIUS)
    return Symbol(outline, Rect(*(length / mean for length in box)))
