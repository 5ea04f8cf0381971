"""SVG text elements become runs and icons: plain, on a path, flowed by Inkscape, or in a data-box."""

import itertools
import math
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.faces import svg_shapes, svg_style, svg_values
from generator.faces.fonts import EM, Font, Shaped
from generator.faces.markup import LINE_BREAK
from generator.faces.nodes import Bitmap, Drawing, Fault, Group, Node, Run
from generator.faces.paths import Curves, Rectangle, transformed
from generator.faces.svg_source import Source
from generator.faces.svg_spans import Chunk, Part, Spans, style_of
from generator.faces.svg_style import Properties
from generator.faces.text_paths import Track, letters_of
from generator.faces.typeset import ICON_EMS, Fragment, Paragraphs, Style, Typesetter, lines_height, shown
from generator.geometry import MM_PER_POINT, TOLERANCE, Rect
from generator.messages import Message, Text
from generator.problems import BadValueError

LEADING = 1.25
FLOOR_PT = 6
BODY_PT = 8

_ALONG = {"start": 0, "left": 0, "top": 0, "middle": 0.5, "center": 0.5, "end": 1, "right": 1, "bottom": 1}
_BASELINE_SHIFTS = {"middle": 0.25, "central": 0.355, "hanging": 0.7, "text-before-edge": 1}
_UNSUPPORTED = ("rotate", "textLength", "shape-subtract")
_SUSPECT = frozenset((*_UNSUPPORTED, "side", "writing-mode"))
_FONT_AND_STYLE = attrgetter("font", "style")
_CASES: dict[str, Callable[[str], str]] = {"uppercase": str.upper, "lowercase": str.lower}


class Lettered(NamedTuple):
    """`paint` is that of its style."""

    node: Node
    paint: tuple[tuple[str, str], ...] = ()


class Frame(NamedTuple):
    """A chunk of text with all that does not depend on its words, so that a deck works that out once."""

    chunk: Chunk
    parts: tuple[tuple[Part, Style], ...]
    box: Rect | None
    size: float
    leading: float
    # From the middle of a line down to its baseline, in ems.
    drop: float
    align: str
    # In a box, where spare height goes; else how far the baseline is shifted, in ems.
    shift: float
    point: float
    floor: float


class TextReader(NamedTuple):
    source: Source
    typesetter: Typesetter
    icon: Callable[[str, Rect], Node]
    faults: list[Fault]

    def frames(self, element: Element, properties: Properties, mm_per_unit: float) -> list[Frame]:
        self._refuse_unsupported(element)
        box = self._box(element, properties)
        chunks = Spans(element, properties, self.source.box.size, flowed=box is not None).chunks
        return [frame for chunk in chunks if (frame := self._frame(chunk, box, element, mm_per_unit))]

    def is_flowed(self, element: Element, properties: Properties) -> bool:
        """Then no letter has a position of its own, and its frames hold for any words."""
        return self._box(element, properties) is not None

    def _refuse_unsupported(self, element: Element) -> None:
        for node in element.iter():
            if _SUSPECT.isdisjoint(node.attrib):
                continue
            used: list[Text] = [
                name for name in _UNSUPPORTED if node.get(name, "none") not in ("none", "baseline", "0", "")
            ]
            used += ["side"] if node.get("side") == "right" else []

            if node.get("writing-mode", "").startswith(("tb", "vertical")):
                used.append(Message("svg.feature.vertical"))
            if used:
                self.faults.append(Fault(Message("svg.text_feature", file=self.source.place.file, feature=used[0])))

    def _box(self, element: Element, properties: Properties) -> Rect | None:
        if box := element.get("data-box"):
            if min(svg_values.numbers(box)[2:], default=1) <= 0:
                raise BadValueError(Message("text.no_room"))
            return svg_values.view_box(box)
        if element.tag == "flowRoot":
            return self._rectangle(next(element.iterfind("flowRegion/*"), element))
        if (inside := element.get("shape-inside", "")).startswith("url("):
            padding = svg_values.length(element.get("shape-padding", "0"))
            return self._rectangle(self.source.target(inside)).grown(-padding)
        if width := svg_values.length(element.get("inline-size", "0")):
            size = float(properties["font-size"])
            x, y = self._first(element, "x") or 0, self._first(element, "y") or 0
            top = y - size * (_leading(properties) / 2 + self._half_capital(properties))
            return Rect(x - width * _ALONG.get(properties.get("text-anchor", ""), 0), top, width, math.inf)
        return None

    def _rectangle(self, shape: Element) -> Rect:
        if shape.tag == "use":
            shape = self.source.target(shape.get("href", ""))
        if shape.tag != "rect":
            raise BadValueError(Message("svg.flow_shape", file=self.source.place.file, tag=shape.tag))
        outline = svg_shapes.outline(shape, self.source.box)
        box = outline.box if isinstance(outline, Rectangle) else Rect(0, 0, 0, 0)
        return svg_values.bounds(box, svg_values.transform(shape.get("transform", "")))

    def _half_capital(self, properties: Properties) -> float:
        fonts, weight = self.typesetter.fonts, svg_style.font_weight(properties)
        return fonts.first(fonts.family_for(properties.get("font-family", ""), weight), weight, False).cap_height / 2

    def _frame(self, chunk: Chunk, box: Rect | None, element: Element, mm_per_unit: float) -> Frame | None:
        written = [part.properties for part in chunk.parts if part.text.strip()]
        if (size := max((float(properties["font-size"]) for properties in written), default=0)) <= 0:
            return None
        main, point = written[0], MM_PER_POINT / mm_per_unit
        parts = tuple((part, self.typesetter.chosen(style_of(part, size))) for part in chunk.parts if part.text)
        if box is None:
            align, shift = (
                chunk.properties.get("text-anchor", "start"),
                _BASELINE_SHIFTS.get(main.get("dominant-baseline", ""), 0),
            )
        else:
            align, shift = (
                main.get("text-align") or main.get("text-anchor", "start"),
                _ALONG.get(element.get("data-valign", ""), 0),
            )
        floor = max(1, svg_values.length(element.get("data-min-pt", str(FLOOR_PT)))) * point
        return Frame(chunk, parts, box, size, _leading(main), self._half_capital(main), align, shift, point, floor)

    def set(self, frame: Frame, filled: Callable[[str], str] = str) -> Iterator[Lettered]:
        chunk, parts, box, size, leading, drop, align, shift, point, floor = frame
        paragraphs = self.typesetter.paragraphs(
            [(_spelt(filled(part.text), part.properties), style) for part, style in parts]
        )
        if box is None:
            lines = self.typesetter.wrap(paragraphs, math.inf, hyphenate=False)
            area = Rect(chunk.x, chunk.y + size * (shift - leading / 2 - drop), 0, 0)
            top = area.y
        else:
            lines, size, fits = self.typesetter.fit(
                paragraphs, box.width, box.height, size=size, floor=floor, body=BODY_PT * point, leading=leading
            )
            if not fits:
                text = "".join(filled(part.text) for part, _ in parts if part.text.strip())
                self.faults.append(Fault(Message("text.overflow", text=text, size=size / point), text))
            spare = box.height - lines_height(lines, leading) * size if math.isfinite(box.height) else 0
            area, top = box, box.y + max(0, spare) * shift
        if chunk.path is None and (run := _only_run(paragraphs, align)):
            along, (font, style) = _ALONG.get(align, 0), run
            for line in lines:
                left = area.x + (area.width - (line.indent + line.width) * size) * along + line.indent * size
                text, words = line.as_one()
                y = top + size * (leading / 2 + drop)
                yield Lettered(Run(text, left, y, line.width * size, font, size, words, style.colour, style.opacity))
                top += size * leading
            return
        for line in lines:
            along, spare = _ALONG.get(align, 0), area.width - (line.indent + line.width) * size
            # In a box, a paragraph starts where its script does.
            is_mirrored = line.is_rtl and box is not None
            along = 1 - along if is_mirrored and align not in ("left", "right") else along
            fragments = line.from_left
            if align == "justify" and not line.ends_paragraph:
                fragments, spare = _justified(fragments, spare / size), 0
            left = area.x + spare * along + (0 if is_mirrored else line.indent * size)
            placed = self._line(fragments, left, top + line.height * size * (leading / 2 + drop), size, drop)
            yield from (
                self._on_path(chunk.path, list(placed), left, line.width * size) if chunk.path is not None else placed
            )
            top += line.height * size * leading

    def _line(
        self, fragments: list[Fragment], x: float, baseline: float, size: float, drop: float
    ) -> Iterator[Lettered]:
        for (font, style), group in itertools.groupby(fragments, _FONT_AND_STYLE):
            own_size, y = size * style.scale, baseline - style.rise * size
            for run in [list(group)] if font and not style.lead else [[fragment] for fragment in group]:
                width, lead = sum([fragment.width for fragment in run]) * size, style.lead * size
                if font and not style.is_hidden:
                    text = shown("".join([fragment.text for fragment in (run[::-1] if style.level % 2 else run)]))
                    words = tuple([fragment.shaped for fragment in run])
                    yield Lettered(
                        Run(
                            text,
                            x + lead,
                            y,
                            width - lead,
                            font,
                            own_size,
                            words,
                            style.colour,
                            style.opacity,
                            style.rules,
                        ),
                        style.paint,
                    )
                elif not style.is_hidden:
                    side = ICON_EMS * own_size
                    yield Lettered(
                        self.icon(run[0].text, Rect(x + (width - side) / 2, y - drop * own_size - side / 2, side, side))
                    )
                x += width

    def _on_path(self, element: Element, placed: list[Lettered], left: float, width: float) -> Iterator[Lettered]:
        shape = self.source.target(element.get("href", ""))
        outline = svg_shapes.outline(shape, self.source.box) if shape.tag in svg_shapes.TAGS else None
        track = Track(transformed(outline or Curves(()), svg_values.transform(shape.get("transform", ""))))
        start = svg_values.length(element.get("startOffset", "0"), track.length)
        # A viewer would drop the letters beyond its ends.
        if not track.length or start + left < -TOLERANCE or start + left + width > track.length + TOLERANCE:
            text = "".join(element.itertext())
            self.faults.append(Fault(Message("text.off_its_path", text=text), text))
            return
        for node, paint in placed:
            for letter in letters_of(node) if isinstance(node, Run) else [node]:
                centre = letter.x + letter.width / 2 if isinstance(letter, Run) else _icon_centre(letter)
                yield Lettered(Group((letter,), track.bent(start + centre).translate(start, 0)), paint)

    def _first(self, element: Element, name: str, properties: Properties = svg_style.INITIAL) -> float | None:
        if not (values := element.get(name, "").replace(",", " ").split()):
            return None
        whole = self.source.box.width if "x" in name else self.source.box.height
        return svg_values.length(values[0], whole, float(properties["font-size"]))


def _only_run(paragraphs: Paragraphs, align: str) -> tuple[Font, Style] | None:
    """The font and style, if the text is one plain paragraph in a single one, as on most cards."""
    if len(paragraphs) != 1 or align == "justify":
        return None
    _, style, font, _, _ = paragraphs[0][0].fragments[0]
    if (
        not font
        or style.scale != 1
        or any((style.rise, style.lead, style.rules, style.paint, style.is_hidden, style.level))
    ):
        return None
    for fragments, _, space in paragraphs[0]:
        if len(fragments) > 1 or fragments[0].font is not font or fragments[0].style is not style:
            return None
        if space and (space.font is not font or space.style is not style):
            return None
    return font, style


def _icon_centre(icon: Node) -> float:
    assert isinstance(icon, Group)
    picture = icon.children[0]
    assert isinstance(picture, Drawing | Bitmap)
    return float(icon.matrix.transformPoint(picture.box.centre)[0])


def _justified(fragments: list[Fragment], spare: float) -> list[Fragment]:
    """`spare` is in ems of the whole text."""
    extra = spare / max(1, sum(fragment.text == " " for fragment in fragments))

    def wider(space: Fragment) -> Fragment:
        (glyph,) = space.shaped.glyphs
        shaped = Shaped.of([glyph._replace(advance=glyph.advance + extra * EM / space.style.scale)])
        return space._replace(width=space.width + extra, shaped=shaped)

    return [wider(fragment) if fragment.text == " " else fragment for fragment in fragments]


def _spelt(text: str, properties: Properties) -> str:
    if case := _CASES.get(properties.get("text-transform", "")):
        text = case(text)
    return text.replace("\n", LINE_BREAK) if properties.get("white-space", "").startswith("pre") else text


def _leading(properties: Properties) -> float:
    value, size = properties.get("line-height", "normal"), float(properties["font-size"])
    if value == "normal" or size <= 0:
        return LEADING
    # Inkscape writes a line height of 0 on the outer element, to mean "ask the lines".
    return (svg_values.length(value) if value[-1].isdigit() else svg_values.length(value, size, size) / size) or LEADING
