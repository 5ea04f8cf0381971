"""Reads the spans of an SVG text into chunks, which each start at one position and hold styled parts."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.core.geometry import Size
from generator.drawing import palette
from generator.svg import style as svg_style
from generator.svg import values as svg_values
from generator.svg.style import Properties
from generator.text.markup import LINE_BREAK, escape_markup
from generator.text.words import RULES, SHIFTS, Style

_POSITIONS = ("x", "y", "dx", "dy")


class TextPart(NamedTuple):
    text: str
    properties: Properties
    # `rise` is the shift above the baseline and `lead` the space before the part, both in the text's own units.
    rise: float = 0
    lead: float = 0
    rules: tuple[float, ...] = ()


@dataclass
class Chunk:
    x: float
    y: float
    properties: Properties
    parts: list[TextPart] = field(default_factory=list)
    path: Element | None = None


class Spans:
    """Collects a text's chunks.

    In flowed text, positions are ignored, since they only record how Inkscape last broke the lines.
    """

    def __init__(self, element: Element, properties: Properties, whole: Size, *, flowed: bool) -> None:
        self._whole, self._flowed = whole, flowed
        self.chunks: list[Chunk] = []
        # These are the values of x, y, dx and dy that the next letters have yet to take.
        self._waiting: dict[str, list[float]] = {}
        self._y = 0.0
        self._collect_spans(element, TextPart("", properties))

    def _collect_spans(self, element: Element, outer: TextPart) -> None:
        properties, size = outer.properties, float(outer.properties["font-size"])
        decoration = f"{element.get('text-decoration', '')} {element.get('text-decoration-line', '')}"
        shift = element.get("baseline-shift", "baseline")
        own = outer._replace(
            rise=outer.rise + (SHIFTS[shift] * size if shift in SHIFTS else svg_values.parse_length(shift, size, size)),
            rules=(*outer.rules, *(depth for name, depth in RULES.items() if name in decoration)),
        )
        for name in () if self._flowed else _POSITIONS:
            if written := element.get(name, "").replace(",", " ").split():
                values = [svg_values.parse_length(value, self._whole["y" in name], size) for value in written]
                self._waiting[name] = values + self._waiting.get(name, [])[len(values) :]
        if element.tag == "textPath":
            self._waiting |= {"x": [], "y": []}
            self.chunks.append(Chunk(0, 0, properties, path=element))
            self._y = 0
        self._add_text(element.text or "", own)
        for child in element:
            if child.tag != "flowRegion" and child.get("display") != "none":
                self._collect_spans(child, own._replace(properties=svg_style.inherit_properties(child, properties)))
            is_line = self._flowed and (child.tag == "flowPara" or child.get("data-role") == "line")
            self._add_text((LINE_BREAK if is_line else "") + (child.tail or ""), own)
        # An empty line still moves the pen. Positions that an element leaves unused do not pass to later text.
        if not self._flowed and not "".join(element.itertext()).strip():
            self._take_position(own)
        for name in (name for name in _POSITIONS if name in element.attrib):
            self._waiting.pop(name, None)

    def _add_text(self, text: str, style: TextPart) -> None:
        # Blanks around a line end only indent the file, which sets xml:space on its root whether it needs it or not.
        is_kept = svg_style.keeps_spaces(style.properties) and "\n" not in text
        is_at_start = not self.chunks or any(self._waiting.get(name) for name in ("x", "y"))
        if not text or (is_at_start and not is_kept and not text.strip(" \t\n")):
            return
        if any(len(values) > 1 for values in self._waiting.values()):
            is_kept = is_kept or style.properties.get("white-space", "").startswith("pre")
            text = text if is_kept else re.sub(r"[ \t\n]+", " ", text if self.chunks else text.lstrip())
            while text and any(self._waiting.values()):
                # A space at a position of its own must not be dropped as one at a line's start.
                self._append_part(escape_markup(text[0]).replace(" ", "\u00a0"), style)
                text = text[1:]
        if text:
            self._append_part(text, style)

    def _append_part(self, text: str, style: TextPart) -> None:
        lead = self._take_position(style)
        chunk = self.chunks[-1]
        part = style._replace(text=text, rise=style.rise + chunk.y - self._y)
        if lead:
            first, rest = (
                (escape_markup(text[0]).replace(" ", "\u00a0"), text[1:])
                if text[0].isalnum() or text[0].isspace()
                else ("\u200c", text)
            )
            chunk.parts += [part._replace(text=first, lead=lead), part._replace(text=rest)]
        else:
            chunk.parts.append(part)

    def _take_position(self, style: TextPart) -> float:
        """Take the next letter's position, and return the space to leave before it."""
        x, y, dx, dy = (values.pop(0) if (values := self._waiting.get(name)) else None for name in _POSITIONS)
        self._y = (self._y if y is None else y) + (dy or 0)
        if x is None and self.chunks:
            return dx or 0
        self.chunks.append(Chunk((x or 0) + (dx or 0), self._y, style.properties))
        return 0


def read_style(part: TextPart, size: float) -> Style:
    """Read the style of one part of a text. `size` is the font size of the whole text."""
    properties = part.properties
    colour, opacity = svg_style.read_paint(properties, "fill")
    is_hidden = properties.get("visibility", "visible") != "visible" or colour == properties["stroke"] == "none"
    is_plain = colour.startswith("#") and properties["stroke"] == "none"
    own_size, spacing = float(properties["font-size"]), properties.get("letter-spacing", "normal")
    return Style(
        svg_style.read_font_weight(properties),
        properties.get("font-style", "normal") != "normal",
        colour if colour.startswith("#") else palette.BLACK,
        opacity,
        min(1, own_size / size),
        0 if spacing == "normal" else svg_values.parse_length(spacing, own_size, own_size) / size,
        part.rise / size,
        part.lead / size,
        properties.get("font-family", ""),
        "tabular-nums" in properties.get("font-variant-numeric", ""),
        part.rules,
        () if is_plain else tuple(properties.items()),
        is_hidden,
        keeps_spaces=svg_style.keeps_spaces(properties),
    )
