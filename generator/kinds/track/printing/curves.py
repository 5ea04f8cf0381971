"""Curves as lists of points, and the rounded squares that they must keep clear of."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generator.core.geometry import Point, Rect

Curve = Sequence[Point]


class Spot(NamedTuple):
    """The outline of a field: a square with round corners, which is a circle if `radius` is half of `side`."""

    x: float
    y: float
    side: float
    radius: float

    @property
    def centre(self) -> Point:
        return self.x, self.y

    @property
    def box(self) -> Rect:
        return Rect(self.x - self.side / 2, self.y - self.side / 2, self.side, self.side)

    def measure_distance(self, point: Point) -> float:
        """It is negative inside."""
        core = self.side / 2 - self.radius
        across, down = abs(point[0] - self.x) - core, abs(point[1] - self.y) - core
        return (math.hypot(across, down) if across > 0 and down > 0 else max(across, down)) - self.radius

    def measure_gap(self, other: "Spot") -> float:
        return Spot(self.x, self.y, self.side + other.side, self.radius + other.radius).measure_distance(other.centre)


def interpolate(first: Point, second: Point, share: float) -> Point:
    return first[0] + (second[0] - first[0]) * share, first[1] + (second[1] - first[1]) * share


def resample(curve: Curve, step: float) -> list[Point]:
    """Returns the same curve with points at equal distances along it, which are at most `step`."""
    lengths = [math.dist(*pair) for pair in itertools.pairwise(curve)]
    count = max(1, math.ceil(sum(lengths) / step))
    step, points, passed = sum(lengths) / count, [curve[0]], 0.0
    for (first, second), length in zip(itertools.pairwise(curve), lengths, strict=True):
        while len(points) < count and len(points) * step < passed + length:
            points.append(interpolate(first, second, (len(points) * step - passed) / length))
        passed += length
    return [*points, curve[-1]]


def round_corners(corners: Curve, reach: float) -> list[Point]:
    """Replaces each corner by a bend that begins at most `reach` before it."""
    points = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        first, last = (interpolate(corner, end, min(0.5, reach / math.dist(corner, end))) for end in (before, after))
        for share in (step / 12 for step in range(13)):
            points.append(interpolate(interpolate(first, corner, share), interpolate(corner, last, share), share))
    return [*points, corners[-1]]


def shift_sideways(curve: Curve, distances: Iterable[float]) -> list[Point]:
    """Moves each point at a right angle to the curve."""
    points = []
    for at, ((x, y), distance) in enumerate(zip(curve, distances, strict=False)):
        before, after = curve[max(0, at - 1)], curve[min(len(curve) - 1, at + 1)]
        scale = distance / (math.dist(before, after) or 1)
        points.append((x - (after[1] - before[1]) * scale, y + (after[0] - before[0]) * scale))
    return points


def list_edges(curve: Curve, width: float) -> tuple[list[Point], list[Point]]:
    return shift_sideways(curve, itertools.repeat(width / 2)), shift_sideways(curve, itertools.repeat(-width / 2))


def format_path(*curves: Curve) -> str:
    return "".join("M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in curve) for curve in curves)
