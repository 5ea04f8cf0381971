"""Points, sizes and rectangles. Lengths are millimetres; x grows to the right and y downwards."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generator.core.messages import Message

MM_PER_INCH = 25.4
MM_PER_POINT = MM_PER_INCH / 72
# How far a face keeps what its template draws outside the trim.
MAX_BLEED = 5.0
# Lengths closer than this are equal, so that an exact fit is not lost to rounding.
TOLERANCE = 1e-6

Point = tuple[float, float]
Line = tuple[Point, Point]
# The polygons that together make up one area.
Polygons = tuple[tuple[Point, ...], ...]


class Size(NamedTuple):
    width: float
    height: float

    def rotate(self) -> "Size":
        return Size(self.height, self.width)

    def as_message(self) -> Message:
        return Message("size.in_mm", width=self.width, height=self.height)

    def __str__(self) -> str:
        return f"{self.width:g} × {self.height:g} mm"


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Rect":
        return cls(left, top, right - left, bottom - top)

    @classmethod
    def around(cls, boxes: Sequence["Rect"]) -> "Rect":
        return cls.between(
            min(box.x for box in boxes), min(box.y for box in boxes),
            max(box.right for box in boxes), max(box.bottom for box in boxes),
        )  # fmt: skip

    @classmethod
    def around_points(cls, points: Iterable[Point]) -> "Rect":
        xs, ys = zip(*points, strict=True)
        return cls.between(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def centre_on(cls, size: Size, paper: Size) -> "Rect":
        return cls((paper.width - size.width) / 2, (paper.height - size.height) / 2, *size)

    @classmethod
    def shrink_to_fit(cls, size: Size, room: Size, paper: Size) -> "Rect":
        """Centre `size` on the paper, and scale it down if it does not fit `room`."""
        scale = min(1, room.width / size.width, room.height / size.height)
        return cls.centre_on(Size(size.width * scale, size.height * scale), paper)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        return (self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)

    def grow(self, by: float) -> "Rect":
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def clip(self, limit: "Rect") -> "Rect":
        return Rect.between(
            max(self.x, limit.x), max(self.y, limit.y), min(self.right, limit.right), min(self.bottom, limit.bottom)
        )

    def holds(self, other: "Rect") -> bool:
        margins = other.x - self.x, other.y - self.y, self.right - other.right, self.bottom - other.bottom
        return min(margins) > -TOLERANCE

    def move(self, right: float, down: float) -> "Rect":
        return Rect(self.x + right, self.y + down, self.width, self.height)


def count_fitting(length: float, piece: float) -> int:
    """Count how many pieces fit side by side in `length`."""
    return max(0, int((length + TOLERANCE) // piece))
