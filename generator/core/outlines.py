"""Where a piece is cut and creased. Marks, bleed and the safe area follow these lines."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from generator.core.geometry import Line, Point, Rect, Size

Shape = Literal["rectangle", "circle", "hexagon"]
# A chord of a circle of 100 mm then stays within 0.02 mm of it.
_CIRCLE_CORNERS = 120


@dataclass(frozen=True)
class Die:
    """The lines along which a piece is cut and creased, in millimetres from its top-left corner."""

    cuts: tuple[Line, ...] = ()
    creases: tuple[Line, ...] = ()

    def distance(self, point: Point) -> float:
        """Return the distance from the point to the nearest cut."""
        return min(_measure_distance(point, line) for line in self.cuts)


@lru_cache(maxsize=256)
def make_shape_polygon(shape: Shape, size: Size, grown: float = 0) -> tuple[Point, ...]:
    """Return the shape's corners clockwise, with each edge moved outwards by `grown`.

    A hexagon stands on a corner if it is taller than wide.
    """
    width, height = size
    if shape == "rectangle":
        return Rect(0, 0, *size).grow(grown).corners
    if shape == "circle":
        angles = (2 * math.pi * step / _CIRCLE_CORNERS for step in range(_CIRCLE_CORNERS))
        return tuple(
            (width / 2 + (width / 2 + grown) * math.cos(at), height / 2 + (height / 2 + grown) * math.sin(at))
            for at in angles
        )
    if height > width:
        return tuple((x, y) for y, x in reversed(make_shape_polygon(shape, size.rotate(), grown)))
    slope = math.hypot(width / 4, height / 2)
    tip = grown * slope / (height / 2)
    shoulder = width / 4 - tip + grown * width / 2 / height
    top, bottom = -grown, height + grown
    return (
        (shoulder, top),
        (width - shoulder, top),
        (width + tip, height / 2),
        (width - shoulder, bottom),
        (shoulder, bottom),
        (-tip, height / 2),
    )


def list_edges(corners: Sequence[Point]) -> tuple[Line, ...]:
    return tuple(itertools.pairwise((*corners, corners[0])))


def measure_depth(point: Point, shape: Shape, size: Size) -> float:
    """Measure how far inside the outline a point lies. The result is negative for a point outside."""
    x, y = point
    return min(
        ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / math.hypot(x2 - x1, y2 - y1)
        for (x1, y1), (x2, y2) in list_edges(make_shape_polygon(shape, size))
    )


def _measure_distance(point: Point, line: Line) -> float:
    (x, y), ((x1, y1), (x2, y2)) = point, line
    along = min(1, max(0, ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / math.dist(*line) ** 2))
    return math.hypot(x1 + along * (x2 - x1) - x, y1 + along * (y2 - y1) - y)
