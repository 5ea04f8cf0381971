"""Reads where and how an SVG text is set: at a point, on a path, flowed by Inkscape, or in a data-box."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.core.geometry import MM_PER_POINT, Rect
from generator.core.messages import Message, Text
from generator.core.paths import Rectangle
from generator.core.problems import BadValueError
from generator.drawing.nodes import Fault
from generator.svg import shapes as svg_shapes
from generator.svg import style as svg_style
from generator.svg import values as svg_values
from generator.svg.source import Source
from generator.svg.style import Properties
from generator.svg.text_spans import Chunk, Spans, TextPart, read_style
from generator.text.typeset import TextBox
from generator.text.words import Shaper, Style

_LEADING = 1.25
_FLOOR_PT, _BODY_PT = 6, 8
ALONG = {"start": 0, "left": 0, "top": 0, "middle": 0.5, "center": 0.5, "end": 1, "right": 1, "bottom": 1}
_BASELINE_SHIFTS = {"middle": 0.25, "central": 0.355, "hanging": 0.7, "text-before-edge": 1}
_UNSUPPORTED = ("rotate", "textLength", "shape-subtract")
# Inkscape leaves a list of zeros behind where letters were once rotated.
_NO_EFFECT = re.compile(r"none|baseline|[-+0.,\s]*")


class Frame(NamedTuple):
    """A chunk of text with the settings that do not depend on its words, which a deck works out only once."""

    chunk: Chunk
    parts: tuple[tuple[TextPart, Style], ...]
    box: Rect | None
    room: TextBox
    # The distance from the middle of a line down to its baseline, in ems.
    drop: float
    align: str
    # In a box, this is the share of the spare height that goes above the text. Otherwise it is how far the baseline is
    # shifted, in ems.
    shift: float
    # A typographic point, in the text's own units.
    point: float

    def find_area(self, lines: float, size: float) -> Rect:
        """Return the area for this many lines at this size. The first line starts at the top of it."""
        if self.box is None:
            return Rect(self.chunk.x, self.chunk.y + size * (self.shift - self.room.leading / 2 - self.drop), 0, 0)
        x, y, width, height = self.box
        spare = height - lines * self.room.leading * size if math.isfinite(height) else 0
        return Rect(x, y + max(0, spare) * self.shift, width, height)


class FrameReader(NamedTuple):
    source: Source
    shaper: Shaper

    def read_frames(self, element: Element, properties: Properties, mm_per_unit: float) -> list[Frame]:
        box = self._read_box(element, properties)
        chunks = Spans(element, properties, self.source.box.size, flowed=box is not None).chunks
        return [frame for chunk in chunks if (frame := self._make_frame(chunk, box, element, mm_per_unit))]

    def is_flowed(self, element: Element, properties: Properties) -> bool:
        """Whether the text flows in a box. If so, no letter has its own position, and the frames suit any words."""
        return self._read_box(element, properties) is not None

    def find_faults(self, element: Element) -> Iterator[Fault]:
        for node in element.iter():
            used: list[Text] = [name for name in _UNSUPPORTED if not _NO_EFFECT.fullmatch(node.get(name, ""))]
            used += ["side"] if node.get("side") == "right" else []

            used += ["text-transform"] if node.get("text-transform", "").startswith(("full-", "math-")) else []
            if node.get("writing-mode", "").startswith(("tb", "vertical")):
                used.append(Message("svg.feature.vertical"))
            if used:
                yield Fault(Message("svg.text_feature", file=self.source.place.file, feature=used[0]))

    def _read_box(self, element: Element, properties: Properties) -> Rect | None:
        if box := element.get("data-box"):
            if min(svg_values.parse_numbers(box)[2:], default=1) <= 0:
                raise BadValueError(Message("text.no_room"))
            return svg_values.parse_view_box(box)
        if element.tag == "flowRoot":
            return self._read_rectangle(next(element.iterfind("flowRegion/*"), element))
        if (inside := element.get("shape-inside", "")).startswith("url("):
            padding = svg_values.parse_length(element.get("shape-padding", "0"))
            return self._read_rectangle(self.source.target(inside)).grow(-padding)
        if width := svg_values.parse_length(element.get("inline-size", "0")):
            size = float(properties["font-size"])
            x, y = self._read_first_position(element, "x"), self._read_first_position(element, "y")
            top = y - size * (_read_leading(properties) / 2 + self._measure_half_cap_height(properties))
            return Rect(x - width * ALONG.get(properties.get("text-anchor", ""), 0), top, width, math.inf)
        return None

    def _read_rectangle(self, shape: Element) -> Rect:
        if shape.tag == "use":
            shape = self.source.target(shape.get("href", ""))
        if shape.tag != "rect":
            raise BadValueError(Message("svg.flow_shape", file=self.source.place.file, tag=shape.tag))
        outline = svg_shapes.read_outline(shape, self.source.box)
        box = outline.box if isinstance(outline, Rectangle) else Rect(0, 0, 0, 0)
        return svg_values.transform_box(box, svg_values.parse_transform(shape.get("transform", "")))

    def _measure_half_cap_height(self, properties: Properties) -> float:
        fonts, weight = self.shaper.fonts, svg_style.read_font_weight(properties)
        return fonts.first(fonts.choose_family(properties.get("font-family", ""), weight), weight, False).cap_height / 2

    def _make_frame(self, chunk: Chunk, box: Rect | None, element: Element, mm_per_unit: float) -> Frame | None:
        written = [part.properties for part in chunk.parts if part.text.strip()]
        if (size := max((float(properties["font-size"]) for properties in written), default=0)) <= 0:
            return None
        main, point = written[0], MM_PER_POINT / mm_per_unit
        parts = tuple((part, self.shaper.choose_family(read_style(part, size))) for part in chunk.parts if part.text)
        if box is None:
            align = chunk.properties.get("text-anchor", "start")
            shift = _BASELINE_SHIFTS.get(main.get("dominant-baseline", ""), 0)
        else:
            align = main.get("text-align") or main.get("text-anchor", "start")
            shift = ALONG.get(element.get("data-valign", ""), 0)
        floor = max(1, svg_values.parse_length(element.get("data-min-pt", str(_FLOOR_PT)))) * point
        room = TextBox(*(box.size if box else (math.inf, math.inf)), _read_leading(main), size, _BODY_PT * point, floor)
        return Frame(chunk, parts, box, room, self._measure_half_cap_height(main), align, shift, point)

    def _read_first_position(self, element: Element, name: str) -> float:
        first, *_ = element.get(name, "").replace(",", " ").split() or ["0"]
        return svg_values.parse_length(first, self.source.box.size[name == "y"])


def _read_leading(properties: Properties) -> float:
    value, size = properties.get("line-height", "normal"), float(properties["font-size"])
    if value == "normal" or size <= 0:
        return _LEADING
    # Inkscape writes a line height of 0 on the outer element, to mean "ask the lines".
    return (
        svg_values.parse_length(value) if value[-1].isdigit() else svg_values.parse_length(value, size, size) / size
    ) or _LEADING
