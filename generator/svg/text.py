"""Sets the words of a frame as runs and icons."""

import itertools
import re
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.core.geometry import TOLERANCE, Rect
from generator.core.messages import Message
from generator.core.paths import Curves, transform_outline
from generator.drawing.nodes import Bitmap, Drawing, Fault, Group, Node, Run
from generator.svg import shapes as svg_shapes
from generator.svg import values as svg_values
from generator.svg.colour_signs import draw_colour_sign
from generator.svg.plain_text import set_plain_text
from generator.svg.source import Source
from generator.svg.style import Properties
from generator.svg.text_frames import ALONG, Frame
from generator.svg.text_paths import TextPath, split_letters
from generator.text.markup import LINE_BREAK, find_doubts, resolve_line_breaks
from generator.text.typeset import Line, Typesetter, measure_height
from generator.text.words import ICON_EMS, Fragment, remove_soft_hyphens, widen_space

_FONT_AND_STYLE = attrgetter("font", "style")
# A word, with the apostrophes and stars inside it, as in "geht's" and "Spieler*innen".
_WORD = re.compile(r"[^\W_]+(?:['’*_:\u00ad]+[^\W_]+)*")


class PaintedText(NamedTuple):
    """Placed text and icons. `paint` holds their SVG properties if they need more than a plain colour."""

    nodes: tuple[Node, ...]
    paint: tuple[tuple[str, str], ...] = ()


class TextSetter(NamedTuple):
    source: Source
    typesetter: Typesetter
    icon: Callable[[str, Rect, float], Node]
    faults: list[Fault]
    doubts: list[Fault]

    def set(self, frame: Frame, filled: Callable[[str], str] = str) -> list[PaintedText]:
        shaper = self.typesetter.shaper
        parts, before = [], ""
        for part, style in frame.parts:
            parts.append((_apply_text_properties(typed := filled(part.text), before, part.properties), style))
            before = typed[-1:] or before
        if len(parts) == 1 and (runs := set_plain_text(*parts[0], frame, shaper.fonts)):
            return [PaintedText(runs, parts[0][1].paint)]
        self.doubts.extend(Fault(doubt, text) for text, _ in parts for doubt in find_doubts(text))
        paragraphs = shaper.shape_paragraphs(parts, keeps_end=frame.box is None)
        lines, size, fits = self.typesetter.fit(paragraphs, frame.room)
        if not fits:
            text = "".join(filled(part.text) for part, _ in frame.parts if part.text.strip())
            self.faults.append(Fault(Message("text.overflow", text=text, size=size / frame.point), text))
        return list(self._place_lines(lines, frame, frame.find_area(measure_height(lines), size), size))

    def _place_lines(self, lines: list[Line], frame: Frame, area: Rect, size: float) -> Iterator[PaintedText]:
        align, leading, path, top = frame.align, frame.room.leading, frame.chunk.path, area.y
        # The lines of a list are aligned as one block, in which they start at the same edge.
        list_width = max((line.indent + line.width for line in lines if line.is_in_list), default=0)
        for line in lines:
            own_width = line.indent + line.width
            block = list_width if line.is_in_list and align != "justify" else own_width
            along, spare = ALONG.get(align, 0), area.width - block * size
            # In a box, a paragraph starts where its script does.
            is_mirrored = line.is_rtl and frame.box is not None
            along = 1 - along if is_mirrored and align not in ("left", "right") else along
            fragments = line.from_left
            if align == "justify" and not line.ends_paragraph:
                fragments, spare = _justify(line, spare / size), 0
            left = area.x + spare * along + (block - own_width if is_mirrored else line.indent) * size
            placed = self._place_line(
                fragments, left, top + line.height * size * (leading / 2 + frame.drop), size, frame
            )
            yield from placed if path is None else self._place_on_path(path, list(placed), left, line.width * size)
            top += line.height * size * leading

    def _place_line(
        self, fragments: list[Fragment], x: float, baseline: float, size: float, frame: Frame
    ) -> Iterator[PaintedText]:
        for (font, style), group in itertools.groupby(fragments, _FONT_AND_STYLE):
            own_size, y = size * style.scale, baseline - style.rise * size
            for run in (
                [list(group)]
                if font and not (style.lead or style.is_colour_sign)
                else [[fragment] for fragment in group]
            ):
                width, lead = sum([fragment.width for fragment in run]) * size, style.lead * size
                if font and not style.is_hidden:
                    text = remove_soft_hyphens(
                        "".join([fragment.text for fragment in (run[::-1] if style.level % 2 else run)])
                    )
                    words = tuple([fragment.shaped for fragment in run])
                    look = style.colour, style.opacity, style.rules, style.is_script
                    letters = Run(text, x + lead, y, width - lead, font, own_size, words, *look)
                    if style.is_colour_sign:
                        yield PaintedText((draw_colour_sign(letters),))
                    else:
                        yield PaintedText((letters,), style.paint)
                elif not style.is_hidden:
                    side = ICON_EMS * own_size
                    port = Rect(x + (width - side) / 2, y - frame.drop * own_size - side / 2, side, side)
                    yield PaintedText((self.icon(run[0].text, port, frame.point),))
                x += width

    def _place_on_path(
        self, element: Element, placed: list[PaintedText], left: float, width: float
    ) -> Iterator[PaintedText]:
        shape = self.source.target(element.get("href", ""))
        outline = svg_shapes.read_outline(shape, self.source.box) if shape.tag in svg_shapes.TAGS else None
        path = TextPath(
            transform_outline(outline or Curves(()), svg_values.parse_transform(shape.get("transform", "")))
        )
        start = svg_values.parse_length(element.get("startOffset", "0"), path.length)
        # A viewer would drop the letters beyond its ends.
        if not path.length or start + left < -TOLERANCE or start + left + width > path.length + TOLERANCE:
            text = "".join(element.itertext())
            self.faults.append(Fault(Message("text.off_its_path", text=text), text))
            return
        for (node,), paint in placed:
            for letter in split_letters(node) if isinstance(node, Run) else [node]:
                centre = _find_centre(letter)
                yield PaintedText((Group((letter,), path.make_matrix_at(start + centre).translate(start, 0)),), paint)


def _find_centre(letter: Node) -> float:
    """Return the x of the middle of a letter, a coloured sign or an icon."""
    if isinstance(letter, Run):
        return letter.x + letter.width / 2
    assert isinstance(letter, Group)
    if letter.plain_text:
        return _find_centre(letter.plain_text[0])
    picture = letter.children[0]
    assert isinstance(picture, Drawing | Bitmap)
    return float(letter.matrix.transformPoint(picture.box.centre)[0])


def _justify(line: Line, spare: float) -> list[Fragment]:
    """Widen a line's spaces so that they take up `spare`, which is in ems of the whole text."""
    fragments = line.from_left
    spaces = [index for index, fragment in enumerate(fragments) if not fragment.text.strip(" ")]
    if line.words[0].is_marker:
        # The spaces around a list's marker are its indent.
        count = len(line.words[0].fragments) + 1
        spaces = [index for index in spaces if (len(fragments) - 1 - index if line.is_rtl else index) >= count]
    for index in spaces:
        fragments[index] = widen_space(fragments[index], spare / len(spaces))
    return fragments


def _apply_text_properties(text: str, before: str, properties: Properties) -> str:
    """Apply text-transform and white-space.

    `before` is the last character of the previous span, since a word may begin there.
    """
    # In another letter case, a typed \n would be no line break.
    text = resolve_line_breaks(text) if (case := properties.get("text-transform")) else text
    match case:
        case "uppercase":
            text = text.upper()
        case "lowercase":
            text = text.lower()
        case "capitalize":
            text = _WORD.sub(_capitalise, before + text)[len(before.title()) :]
    return text.replace("\n", LINE_BREAK) if properties.get("white-space", "").startswith("pre") else text


def _capitalise(word: re.Match[str]) -> str:
    """Capitalise a word's first letter. Unlike str.capitalize, this leaves the other letters as they are."""
    return word[0][0].title() + word[0][1:]
