"""Outlines, and how they are filled and stroked."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from fontTools.misc.bezierTools import cubicPointAtT
from fontTools.misc.transform import Identity, Transform
from fontTools.pens.basePen import BasePen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.svgLib.path import parse_path

from generator.core.geometry import Point, Polygons, Rect

# A segment is a move, a line, a cubic curve or a close, with its points as x, y, x, y, …
Segment = tuple[Literal["M", "L", "C", "Z"], tuple[float, ...]]
# With its handles at this share of the radius, a cubic curve is a quarter circle.
_HANDLE = 4 / 3 * (math.sqrt(2) - 1)
_STEPS_A_CURVE = 64


@dataclass(frozen=True)
class Curves:
    segments: tuple[Segment, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.segments)


class Rectangle(NamedTuple):
    box: Rect
    rx: float = 0
    ry: float = 0

    @property
    def segments(self) -> tuple[Segment, ...]:
        if self.rx:
            return tuple(_trace_rounded_box(self.box, self.rx, self.ry))
        first, second, third, fourth = self.box.corners
        return ("M", first), ("L", second), ("L", third), ("L", fourth), ("Z", ())


class Ellipse(NamedTuple):
    centre: Point
    rx: float
    ry: float

    @property
    def segments(self) -> tuple[Segment, ...]:
        (x, y), rx, ry = self.centre, self.rx, self.ry
        curves = [part for part in _trace_rounded_box(Rect(x - rx, y - ry, 2 * rx, 2 * ry), rx, ry) if part[0] == "C"]
        # Dashes start at the right (SVG 2, 10.4).
        return ("M", (x + rx, y)), *curves[1:], curves[0], ("Z", ())


Outline = Curves | Rectangle | Ellipse


class Gradient(NamedTuple):
    """A gradient: linear if its coordinates are x1, y1, x2, y2, and radial if they are cx, cy, r.

    `matrix` converts them to the units of the path.
    """

    coordinates: tuple[float, ...]
    stops: tuple[tuple[float, str], ...]
    matrix: Transform


class Reference(NamedTuple):
    """A link to a pattern, or to a gradient that PDF cannot draw. A `RasterEffect` around the path defines it."""

    link: str


class Paint(NamedTuple):
    # A colour is #rrggbb.
    source: str | Gradient | Reference
    opacity: float = 1


class LineStyle(NamedTuple):
    width: float = 1
    cap: str = "butt"
    join: str = "miter"
    miter_limit: float = 4
    dashes: tuple[float, ...] = ()
    dash_offset: float = 0


class Path(NamedTuple):
    outline: Outline
    fill: Paint | None = None
    stroke: Paint | None = None
    line: LineStyle = LineStyle()
    even_odd: bool = False
    stroke_first: bool = False
    matrix: Transform = Identity


class CurvePen(BasePen):  # type: ignore[misc]
    """Collects what fontTools draws: glyphs, or SVG path data."""

    def __init__(self) -> None:
        super().__init__()
        self._segments: list[Segment] = []

    @property
    def curves(self) -> Curves:
        return Curves(tuple(self._segments) if len(self._segments) > 1 else ())

    def _moveTo(self, point: Point) -> None:  # noqa: N802
        self._segments.append(("M", point))

    def _lineTo(self, point: Point) -> None:  # noqa: N802
        self._segments.append(("L", point))

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:  # noqa: N802
        self._segments.append(("C", first + second + end))

    def _closePath(self) -> None:  # noqa: N802
        self._segments.append(("Z", ()))


@lru_cache(maxsize=16384)
def parse_path_data(path_data: str) -> Curves:
    pen = CurvePen()
    # SVG 2, 9.5.4: a path is drawn up to its first error.
    with suppress(ValueError, IndexError, ArithmeticError):
        parse_path(path_data, pen)
    return pen.curves


def make_polygon(corners: Sequence[Point]) -> Curves:
    lines: list[Segment] = [("L", corner) for corner in corners[1:]]
    return Curves((("M", corners[0]), *lines, ("Z", ())))


def transform_outline(outline: Outline, matrix: Transform) -> Outline:
    if matrix == Identity:
        return outline
    return Curves(
        tuple((verb, sum(matrix.transformPoints(_pair_coordinates(at)), ())) for verb, at in outline.segments)
    )


@lru_cache(maxsize=256)
def flatten(outline: Outline) -> Polygons:
    """Return the points along each part of the outline, with curves replaced by short straight lines."""
    parts: list[list[Point]] = []
    for verb, values in outline.segments:
        points = _pair_coordinates(values)
        if verb == "M":
            parts.append(points)
        elif verb == "C":
            steps = range(1, _STEPS_A_CURVE + 1)
            parts[-1] += [cubicPointAtT(parts[-1][-1], *points, step / _STEPS_A_CURVE) for step in steps]
        else:
            parts[-1] += points or parts[-1][:1]
    return tuple(map(tuple, parts))


def measure_bounds(outline: Outline) -> Rect:
    pen = BoundsPen(None)
    steps: dict[str, Any] = {"M": pen.moveTo, "L": pen.lineTo, "C": pen.curveTo, "Z": pen.closePath}
    for verb, values in outline.segments:
        steps[verb](*_pair_coordinates(values))
    return Rect.between(*pen.bounds)


def _pair_coordinates(values: tuple[float, ...]) -> list[Point]:
    return list(zip(values[::2], values[1::2], strict=True))


def _trace_rounded_box(box: Rect, rx: float, ry: float) -> Iterator[Segment]:
    (left, top), _, (right, bottom), _ = box.corners
    across, down = rx * (1 - _HANDLE), ry * (1 - _HANDLE)
    yield "M", (left + rx, top)
    yield "L", (right - rx, top)
    yield "C", (right - across, top, right, top + down, right, top + ry)
    yield "L", (right, bottom - ry)
    yield "C", (right, bottom - down, right - across, bottom, right - rx, bottom)
    yield "L", (left + rx, bottom)
    yield "C", (left + across, bottom, left, bottom - down, left, bottom - ry)
    yield "L", (left, top + ry)
    yield "C", (left, top + down, left + across, top, left + rx, top)
    yield "Z", ()
