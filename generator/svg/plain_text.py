"""A fast path for what most cards hold: one paragraph in one font. Its result equals that of `Typesetter`."""

import itertools
from functools import lru_cache
from operator import attrgetter

from generator.drawing.nodes import Run
from generator.svg.text_frames import ALONG, Frame
from generator.text.families import Fonts
from generator.text.fonts import Font
from generator.text.line_breaks import ParagraphWidths
from generator.text.words import Style

# Plain text is Latin, Greek or Cyrillic, with no markup, address, bullet or break inside a word.
_BLOCKS = range(0x20, 0x590), range(0x2010, 0x2028), range(0x2070, 0x2600)
_PLAIN = frozenset(map(chr, itertools.chain(*_BLOCKS))) - set("@<*_{}\\/-\u00ad•\u20e3")
_WIDTH = attrgetter("width")


def set_plain_text(text: str, style: Style, frame: Frame, fonts: Fonts) -> tuple[Run, ...] | None:
    """Return one run for each line, or None if the text needs the full typesetter."""
    room, pieces = frame.room, text.split(" ")
    is_moved = style.scale != 1 or style.rise or style.lead or frame.chunk.path is not None
    if is_moved or style.is_hidden or frame.align == "justify" or "" in pieces or "www." in text:
        return None
    font = fonts.first(style.family, style.weight, style.italic)
    if not _select_plain_characters(font).issuperset(f"{text} "):
        return None
    shape = font.get_shaper(False, style.spacing, style.is_tabular)
    words, space = list(map(shape, pieces)), shape(" ")
    measures = ParagraphWidths.of(pieces[0], list(map(_WIDTH, words)), [0, *[space.width] * (len(words) - 1)])
    if not (fitted := room.fit_whole_words(measures, is_title=style.is_title)):
        return None
    lines, size = fitted
    left, top, full, _ = frame.find_area(len(lines), size)
    spaced = [space] * (2 * len(words))
    spaced[::2] = words
    along, drop, runs = ALONG.get(frame.align, 0), size * (room.leading / 2 + frame.drop), []
    look = style.colour, style.opacity, style.rules
    for start, stop, indent, width in lines:
        x = left + (full - (indent + width) * size) * along + indent * size
        own = tuple(spaced[2 * start : 2 * stop - 1])
        runs.append(Run(" ".join(pieces[start:stop]), x, top + drop, width * size, font, size, own, *look))
        top += size * room.leading
    return tuple(runs)


@lru_cache(maxsize=64)
def _select_plain_characters(font: Font) -> frozenset[str]:
    return font.characters & _PLAIN
