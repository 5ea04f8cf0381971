"""Stacks the sections of a card from top to bottom, inside an outline that may narrow towards its ends."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from generator.core.geometry import Line, Rect, Size
from generator.core.outlines import Shape, list_edges, make_shape_polygon

_PLAYING_CARD = Size(63, 88)
_SMALL_BELOW_MM = 40
# What print shops ask for between text and cut, with a little to spare.
_SAFE_MM = 3.2
_NARROWEST_MM = 6


@dataclass(frozen=True)
class Frame:
    """A piece, and the outlined panel on it."""

    size: Size
    shape: Shape

    @property
    def is_round(self) -> bool:
        return self.shape != "rectangle"

    @property
    def is_small(self) -> bool:
        return min(self.size) < _SMALL_BELOW_MM

    @property
    def zoom(self) -> float:
        """This is 1 for a playing card."""
        return max(0.55, min(math.sqrt(math.prod(self.size) / math.prod(_PLAYING_CARD)), min(self.size) / 52))

    @property
    def edge(self) -> float:
        return min(self.size) / 16 if self.is_small else 3 * max(1, self.zoom * 0.8)

    @property
    def panel(self) -> Rect:
        return self.shrink_outline(self.edge)

    def shrink_outline(self, by: float) -> Rect:
        """The box around the outline, with each edge moved inwards."""
        return Rect.around_points(make_shape_polygon(self.shape, self.size, -by))

    @cached_property
    def margin(self) -> float:
        inside_panel = self.edge + (1.2 if self.is_small or self.is_round else 2.4 * self.zoom)
        return min(max(_SAFE_MM, inside_panel), min(self.size) / 4)

    def find_span(self, top: float, bottom: float) -> Rect:
        """The widest box for text between two heights."""
        half = min(self._measure_half_width(top), self._measure_half_width(bottom))
        return Rect(self.size.width / 2 - half, top, 2 * half, bottom - top)

    @cached_property
    def _sides(self) -> list[Line]:
        edges = list_edges(make_shape_polygon(self.shape, self.size, -self.margin))
        return [(start, end) for start, end in edges if end[1] > start[1]]

    def _measure_half_width(self, y: float) -> float:
        centre, reach = self.size.width / 2, self.size.height / 2 - self.margin
        if self.shape == "rectangle":
            return centre - self.margin
        if self.shape == "circle":
            return (centre - self.margin) * math.sqrt(max(0, 1 - ((y - self.size.height / 2) / reach) ** 2))
        crossings = (x1 + (x2 - x1) * (y - y1) / (y2 - y1) for (x1, y1), (x2, y2) in self._sides if y1 <= y <= y2)
        return max(0, next(crossings, 0) - centre)


class Section(NamedTuple):
    name: str
    # Gives its height at a width.
    measure: Callable[[float], float]
    # The least width that it can do with.
    width: float = _NARROWEST_MM


def stack_sections(frame: Frame, sections: Sequence[Section], left: float = 0) -> dict[str, Rect] | None:
    """Gives each section's box, or None if they do not fit. `left` keeps them clear of a picture at their side."""
    boxes, top = {}, frame.panel.y
    for name, measure, least_width in sections:
        # In a round piece a section that grows gets narrower, and so may have to grow again.
        height = 0.0
        while (needed := measure(max(1, frame.find_span(top, top + height).width - left))) > height + 0.01:
            if top + (height := needed) > frame.panel.bottom + 0.01:
                return None
        box = frame.find_span(top, top + height)
        if box.width - left < least_width:
            return None
        boxes[name], top = Rect.between(box.x + left, top, box.right, top + height), top + height
    return boxes


def count_down(start: float, end: float, step: float) -> Iterator[float]:
    yield from (start - step * number for number in range(math.ceil((start - end) / step)))
    yield end
