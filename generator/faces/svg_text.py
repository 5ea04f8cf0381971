"""SVG text elements become runs and icons: plain text, Inkscape's flowed text, and text in a data-box."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from xml.etree.ElementTree import Element

from generator.faces import palette, svg_shapes, svg_style, svg_values
from generator.faces.markup import LINE_BREAK
from generator.faces.nodes import Fault, Node, Run
from generator.faces.paths import Rectangle
from generator.faces.svg_source import Source
from generator.faces.svg_style import Properties
from generator.faces.typeset import ICON_EMS, Line, Style, Typesetter, lines_height, shown
from generator.geometry import MM_PER_POINT, Rect
from generator.messages import Message, Text
from generator.problems import BadValueError

LEADING = 1.25
FLOOR_PT = 6
BODY_PT = 8
# From the middle of a line down to its baseline, in ems: half the height of Nunito's capitals.
_MIDDLE_TO_BASELINE = 0.355
_ALONG = {"start": 0, "left": 0, "top": 0, "middle": 0.5, "center": 0.5, "end": 1, "right": 1, "bottom": 1}
_BASELINE_SHIFTS = {"middle": 0.25, "central": _MIDDLE_TO_BASELINE, "hanging": 0.7, "text-before-edge": 1}
_UNSUPPORTED = ("rotate", "textLength", "text-decoration", "text-decoration-line", "baseline-shift", "shape-subtract")
_SUSPECT = frozenset((*_UNSUPPORTED, "x", "y", "dx", "dy", "writing-mode"))
_FONT_AND_STYLE = attrgetter("font", "style")
_CASES: dict[str, Callable[[str], str]] = {"uppercase": str.upper, "lowercase": str.lower}


@dataclass
class _Chunk:
    """Text that starts at one position."""

    x: float
    y: float
    properties: Properties
    parts: list[tuple[str, Properties]] = field(default_factory=list)


@dataclass(frozen=True)
class TextReader:
    source: Source
    typesetter: Typesetter
    icon: Callable[[str, Rect], Node]
    faults: list[Fault]

    def read(self, element: Element, properties: Properties, mm_per_unit: float) -> list[Node]:
        self._refuse_unsupported(element)
        box = self._box(element, properties)
        chunks: list[_Chunk] = []
        self._collect(element, properties, chunks, flowed=box is not None)
        return [node for chunk in chunks for node in self._set(chunk, box, element, mm_per_unit)]

    def _refuse_unsupported(self, element: Element) -> None:
        for node in element.iter():
            if _SUSPECT.isdisjoint(node.attrib) and node.tag != "textPath":
                continue
            used: list[Text] = [
                name for name in _UNSUPPORTED if node.get(name, "none") not in ("none", "baseline", "0", "")
            ]
            used += [
                Message("svg.feature.list", name=name)
                for name in ("x", "y", "dx", "dy")
                if any(svg_values.numbers(node.get(name, ""))[1:])
            ]
            if node.tag == "textPath":
                used.append(Message("svg.feature.text_path"))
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
            top = y - size * (_leading(properties) / 2 + _MIDDLE_TO_BASELINE)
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

    def _collect(self, element: Element, properties: Properties, chunks: list[_Chunk], *, flowed: bool) -> None:
        x, y, dx, dy = (None if flowed else self._first(element, name, properties) for name in ("x", "y", "dx", "dy"))
        if not chunks or x is not None or y is not None or dy:
            last = chunks[-1] if chunks else _Chunk(0, 0, properties)
            chunks.append(
                _Chunk((last.x if x is None else x) + (dx or 0), (last.y if y is None else y) + (dy or 0), properties)
            )
        chunks[-1].parts.append((element.text or "", properties))
        for child in element:
            if child.tag != "flowRegion" and child.get("display") != "none":
                self._collect(child, svg_style.inherited(child, properties), chunks, flowed=flowed)
            is_line = flowed and (child.tag == "flowPara" or child.get("data-role") == "line")
            chunks[-1].parts.append(((LINE_BREAK if is_line else "") + (child.tail or ""), properties))

    def _set(self, chunk: _Chunk, box: Rect | None, element: Element, mm_per_unit: float) -> Iterator[Node]:
        written = [(text, properties) for text, properties in chunk.parts if text.strip()]
        size = max((float(properties["font-size"]) for _, properties in written), default=0)
        if size <= 0:
            return
        parts = [(_spelt(text, properties), self._style(properties, size)) for text, properties in chunk.parts if text]
        paragraphs = self.typesetter.paragraphs(parts)
        main = written[0][1]
        leading = _leading(main)
        if box is None:
            lines = self.typesetter.wrap(paragraphs, math.inf, hyphenate=False)
            along = _ALONG.get(chunk.properties.get("text-anchor", ""), 0)
            shift = _BASELINE_SHIFTS.get(main.get("dominant-baseline", ""), 0)
            area = Rect(chunk.x, chunk.y + size * (shift - leading / 2 - _MIDDLE_TO_BASELINE), 0, 0)
        else:
            point = MM_PER_POINT / mm_per_unit
            floor = max(1, svg_values.length(element.get("data-min-pt", str(FLOOR_PT)))) * point
            setting = self.typesetter.fit(
                paragraphs, box.width, box.height, size=size, floor=floor, body=BODY_PT * point, leading=leading
            )
            lines, size = setting.lines, setting.size
            if not setting.fits:
                text = "".join(text for text, _ in written)
                self.faults.append(Fault(Message("text.overflow", text=text, size=size / point), text))
            along = _ALONG.get(main.get("text-align") or main.get("text-anchor", ""), 0)
            spare = box.height - lines_height(lines, leading) * size if math.isfinite(box.height) else 0
            area = box.moved(0, max(0, spare) * _ALONG.get(element.get("data-valign", ""), 0))
        top = area.y
        for line in lines:
            left = area.x + line.indent * size + (area.width - (line.indent + line.width) * size) * along
            yield from self._line(line, left, top + line.height * size * (leading / 2 + _MIDDLE_TO_BASELINE), size)
            top += line.height * size * leading

    def _style(self, properties: Properties, size: float) -> Style:
        colour, opacity = svg_style.paint(properties, "fill")
        weight = svg_style.font_weight(properties)
        if not colour.startswith("#"):
            colour = palette.BLACK
        own_size = float(properties["font-size"])
        spacing = properties.get("letter-spacing", "normal")
        return Style(
            weight,
            properties.get("font-style", "normal") != "normal",
            colour,
            opacity,
            min(1, own_size / size),
            0 if spacing == "normal" else svg_values.length(spacing, own_size, own_size) / size,
        )

    def _line(self, line: Line, x: float, baseline: float, size: float) -> Iterator[Node]:
        for (font, style), group in itertools.groupby(line.fragments, _FONT_AND_STYLE):
            fragments, own_size = list(group), size * style.scale
            if font:
                text, width = (
                    shown("".join([fragment.text for fragment in fragments])),
                    sum([fragment.width for fragment in fragments]) * size,
                )
                yield Run(text, x, baseline, width, font, own_size, style.colour, style.opacity, style.spacing * size)
                x += width
                continue
            side, middle = ICON_EMS * own_size, baseline - _MIDDLE_TO_BASELINE * own_size
            for fragment in fragments:
                yield self.icon(
                    fragment.text, Rect(x + (fragment.width * size - side) / 2, middle - side / 2, side, side)
                )
                x += fragment.width * size

    def _first(self, element: Element, name: str, properties: Properties = svg_style.INITIAL) -> float | None:
        if not (values := element.get(name, "").replace(",", " ").split()):
            return None
        whole = self.source.box.width if "x" in name else self.source.box.height
        return svg_values.length(values[0], whole, float(properties["font-size"]))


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
