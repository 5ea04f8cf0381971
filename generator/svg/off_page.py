"""Finds what lies wholly beside an SVG's page, such as its maker's notes and spare parts.

It only measures, so nothing there needs to be drawable. Whatever it cannot measure counts as lying on the page.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Identity, Transform

from generator.core import limits
from generator.core.geometry import Rect
from generator.core.messages import Message
from generator.core.paths import measure_bounds
from generator.core.problems import BadValueError, Finding, Place
from generator.svg import shapes as svg_shapes
from generator.svg import style as svg_style
from generator.svg import values as svg_values
from generator.svg.cell_nodes import LETTERING, fill_element
from generator.svg.source import Source
from generator.svg.style import Properties
from generator.svg.support import find_resvg_feature
from generator.svg.text_frames import ALONG, Frame, FrameReader
from generator.templating import placeholders
from generator.templating.repairs import COMPUTED
from generator.text.fonts import EM
from generator.text.markup import LINE_BREAK
from generator.text.words import ICON_EMS

_GROUPS = ("g", "switch")
_FRAMED = ("image", "foreignObject", "svg")
_MEASURED = {*_GROUPS, *_FRAMED, *LETTERING, *svg_shapes.TAGS, "use"}
# These move an element in ways that are not followed here. What the data moves is no note, and has to be checked.
_MOVING = frozenset((COMPUTED, "transform-origin", "translate", "scale", "offset-path", "css-d", "vector-effect"))
_STILL = ("none", "0 0")
# A picture without a size is taken to be this large.
_ANY_SIZE = Rect(0, 0, 1e6, 1e6)
# A marker that may overflow its frame, as Inkscape's arrowheads do, is taken to reach this many line widths.
_MARKER_REACH = 15


class _OnPageError(Exception):
    """An element touches the page, or cannot be measured."""


class _Position(NamedTuple):
    properties: Properties
    matrix: Transform
    depth: int = 0


def find_elements(frames: FrameReader, page: Rect, matrix: Transform) -> set[Element]:
    """Return the outermost elements that lie wholly beside `page`. `matrix` converts the file's units to the page's."""
    root = frames.source.root
    return set(_Finder(frames, page).find_in_group(root, _Position(svg_style.INITIAL, matrix)))


def report_lost_columns(source: Source, beside: set[Element]) -> Iterator[Finding]:
    """Warn of each column that the template shows only beside the page."""

    def list_names(element: Element) -> list[str]:
        return placeholders.find_marked_names(f"{element.text}{element.tail}{element.get('href')}")

    hidden = {part for element in beside for part in element.iter()}
    if lost := {name for part in hidden for name in list_names(part)}:
        # A <use> may bring a part back onto the page.
        links = {use.get("href") for use in source.root.iter("use") if use not in hidden}
        hidden -= {part for own in hidden if f"#{own.get('id')}" in links for part in own.iter()}
        lost -= {name for part in source.root.iter() if part not in hidden for name in list_names(part)}
    for name in sorted(lost):
        yield Finding("warning", Place(source.place.file), Message("svg.beside_page", name=name))


class _Finder:
    def __init__(self, frames: FrameReader, page: Rect) -> None:
        self._frames, self._source, self._page = frames, frames.source, page
        # Links can multiply the elements, so the work is bounded. The reader refuses such a file later.
        self._steps_left = 2 * limits.SVG_ELEMENTS

    def find_in_group(self, group: Element, outer: _Position) -> Iterator[Element]:
        try:
            position = self._enter(group, outer)
        except (_OnPageError, BadValueError):
            return
        if self._depends_on_extent(group):
            return
        for child in _list_drawn(group):
            try:
                if self._measure(child, position):
                    yield child
            except (_OnPageError, BadValueError):
                yield from self.find_in_group(child, position) if child.tag == "g" else ()

    def _enter(self, element: Element, outer: _Position) -> _Position:
        self._steps_left -= 1
        moving = _MOVING.intersection(element.attrib) | ({"rotate"} if element.tag not in LETTERING else set())
        is_moved = any(element.get(name, "none") not in _STILL for name in moving)
        if is_moved or self._steps_left < 0 or outer.depth > limits.SVG_DEPTH:
            raise _OnPageError
        own = svg_values.parse_transform(element.get("transform", ""))
        matrix = outer.matrix if own is Identity else outer.matrix.transform(own)
        return _Position(svg_style.inherit_properties(element, outer.properties), matrix, outer.depth + 1)

    def _depends_on_extent(self, group: Element) -> bool:
        """Whether the group has an effect that is laid out by the extent of all its children."""
        clip = group.get("clip-path", "")
        is_relative = self._source.defines(clip) and self._source.target(clip).get("clipPathUnits", "").startswith("o")
        return is_relative or any(group.get(name, "none") != "none" for name in ("filter", "mask"))

    def _measure(self, element: Element, outer: _Position) -> list[Rect]:
        """Return boxes around all that the element draws, in the page's units. Raise if one of them touches it."""
        position = self._enter(element, outer)
        if element.tag in (*_GROUPS, "symbol"):
            boxes = [box for child in _list_drawn(element) for box in self._measure(child, position)]
        elif element.tag == "use":
            boxes = self._measure_clone(element, position)
        else:
            boxes = [self._place(box, position) for box in self._measure_content(element, position)]
        if boxes and (link := element.get("filter", "none")) != "none":
            return [self._place(self._measure_filter(link, Rect.around(boxes), position.matrix), position)]
        return boxes

    def _place(self, box: Rect, position: _Position) -> Rect:
        box, page = svg_values.transform_box(box, position.matrix), self._page
        if not (box.right < page.x or box.x > page.right or box.bottom < page.y or box.y > page.bottom):
            raise _OnPageError
        return box

    def _measure_clone(self, use: Element, position: _Position) -> list[Rect]:
        target, viewport = self._source.target(use.get("href", "")), self._source.box
        port = svg_shapes.read_port(use, viewport, viewport)
        if target.tag == "symbol" and target.get("viewBox") and target.get("overflow") not in ("visible", "auto"):
            return [self._place(port, position)]
        if target.tag not in (*_MEASURED, "symbol") or target.tag == "svg" or target.get("viewBox"):
            raise _OnPageError
        return self._measure(target, position._replace(matrix=position.matrix.translate(port.x, port.y)))

    def _measure_filter(self, link: str, content: Rect, matrix: Transform) -> Rect:
        """Return the area that a filter may paint, in the element's own units."""
        definition = self._source.target(link)
        if definition.get("filterUnits") == "userSpaceOnUse" or definition.get("href") or " " in link.strip():
            raise _OnPageError
        if not matrix.xx * matrix.yy - matrix.xy * matrix.yx:
            raise _OnPageError
        box = svg_values.transform_box(content, matrix.inverse())
        x, y, width, height = (
            svg_values.parse_length(definition.get(name, default))
            for name, default in zip(Rect._fields, ("-10%", "-10%", "120%", "120%"), strict=True)
        )
        return Rect(box.x + x * box.width, box.y + y * box.height, width * box.width, height * box.height)

    def _measure_content(self, element: Element, position: _Position) -> Iterator[Rect]:
        """Yield boxes in the element's own units. The first is quick to find, and settles most elements."""
        viewport, properties = self._source.box, position.properties
        if element.tag in _FRAMED:
            if element.tag == "svg" and element.get("overflow") in ("visible", "auto"):
                raise _OnPageError
            yield svg_shapes.read_port(element, _ANY_SIZE, viewport)
        elif element.tag in LETTERING:
            yield from self._measure_text(element, properties)
        elif find_resvg_feature(element):
            raise _OnPageError
        elif outline := svg_shapes.read_outline(element, viewport):
            segments = outline.segments
            yield Rect(segments[0][1][0], segments[0][1][1], 0, 0)
            points = [(at[index], at[index + 1]) for _, at in segments for index in range(0, len(at), 2)]
            yield Rect.around_points(points).grow(self._measure_stroke(properties))

    def _measure_stroke(self, properties: Properties) -> float:
        """Return how far a stroke and its markers can reach beyond the outline."""
        width = svg_values.parse_length(properties.get("stroke-width", "1"), max(self._source.box.size))
        is_mitred = properties.get("stroke-linejoin") not in ("round", "bevel")
        miter = svg_values.parse_length(properties.get("stroke-miterlimit", "4")) if is_mitred else 0
        reach = 0 if properties["stroke"] == "none" else width * max(2, miter) / 2
        for link in (properties[name] for name in svg_style.MARKERS if properties.get(name, "none") != "none"):
            marker = self._source.target(link)
            sides = [svg_values.parse_length(marker.get(name, "3")) for name in ("markerWidth", "markerHeight")]
            unit = 1 if marker.get("markerUnits") == "userSpaceOnUse" else width
            reach = max(reach, max(_MARKER_REACH, 2 * max(sides)) * unit)
        return reach

    def _measure_text(self, element: Element, properties: Properties) -> Iterator[Rect]:
        links = [part.get("href", "") for part in element.iter("textPath")]
        links += [link] if (link := element.get("shape-inside", "")).startswith("url(") else []
        shapes = [*map(self._source.target, links), *element.iterfind("flowRegion/*")]
        if any(COMPUTED in part.attrib for part in (*element.iter(), *shapes)):
            raise _OnPageError
        if shapes:
            # The text stays in its shape, or close to its path.
            reach = 2 * float(properties["font-size"]) if element.find("textPath") is not None else 0
            yield from (self._measure_shape(shape).grow(reach) for shape in shapes)
            return
        # A placeholder is as wide as a drawing program shows it.
        shown = fill_element(element, lambda text: placeholders.fill_markers(text, lambda name: f"{{{{ {name} }}}}"))
        is_vertical = any(part.get("writing-mode", "").startswith(("tb", "vertical")) for part in element.iter())
        for frame in self._frames.read_frames(shown, properties, 1):
            yield frame.box._replace(height=0) if frame.box else Rect(frame.chunk.x, frame.chunk.y, 0, 0)
            box = self._measure_frame(frame)
            yield Rect(frame.chunk.x, frame.chunk.y, 0, 0).grow(max(box.size)) if is_vertical else box

    def _measure_shape(self, shape: Element) -> Rect:
        if shape.tag not in svg_shapes.TAGS or not (outline := svg_shapes.read_outline(shape, self._source.box)):
            raise _OnPageError
        return svg_values.transform_box(measure_bounds(outline), svg_values.parse_transform(shape.get("transform", "")))

    def _measure_frame(self, frame: Frame) -> Rect:
        if frame.box and math.isfinite(frame.box.height):
            return frame.box
        size, widths = frame.room.size, [0.0]
        for part, style in frame.parts:
            font = self._frames.shaper.fonts.first(style.family, style.weight, style.italic)
            is_broken = part.properties.get("white-space", "").startswith("pre")
            for index, line in enumerate(part.text.replace("\n", LINE_BREAK if is_broken else " ").split(LINE_BREAK)):
                words = line if style.keeps_spaces else " ".join(line.split()) + " "
                glyphs = font.get_shaper()(words).glyphs
                # A character that the font lacks may be as wide as an emoji.
                ems = sum(glyph.advance / EM if glyph.id else ICON_EMS for glyph in glyphs)
                widths += [0.0] if index else []
                widths[-1] += (ems * style.scale + style.lead + style.spacing * len(glyphs)) * size
        step = size * frame.room.leading
        if frame.box:
            # Two wrapped lines together always fill the width of one.
            lines = sum(1 + 2 * int(width / frame.box.width) for width in widths)
            return frame.box._replace(height=lines * step)
        rises, width = [style.rise * size for _, style in frame.parts], max(widths)
        left, baseline = frame.chunk.x - width * ALONG.get(frame.align, 0), frame.chunk.y + frame.shift * size
        bottom = baseline - min(rises) + (len(widths) - 1) * step + size / 2
        return Rect.between(left, baseline - max(rises) - size, left + width, bottom)


def _list_drawn(group: Element) -> list[Element]:
    return [child for child in group if child.tag in _MEASURED and child.get("display") != "none"]
