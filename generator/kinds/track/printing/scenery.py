"""Fills the landscape with trees, tents and animals wherever the trail, the river and the ladders leave room."""

import math
import random
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from generator.core.geometry import Point, Rect
from generator.kinds.track.printing.links import Link
from generator.kinds.track.printing.trail import BOARD, GROUND, Trail

_CELL = 2
_RIVER_WIDTH = 17
TRAIL_WIDTH = 15
# Each picture with its size and how often it may appear. The large ones come first, while there is room for them.
_PICTURES = (
    ("track/pond", 46, 24, 1), ("track/tower", 22, 40, 1), ("parts/camp-jurte", 35, 30, 1),
    ("track/football", 39, 21, 1), ("track/cook", 29, 22, 1), ("parts/camp-kothe", 28, 24, 1),
    ("parts/camp-kothe-blue", 26, 22, 1), ("track/hammock", 36, 17, 1), ("track/washing", 35, 21, 1),
    ("track/deer", 20, 22, 1), ("track/hiker", 14, 20, 1), ("track/woodpile", 20, 15, 1), ("track/fox", 16, 15, 2),
    ("parts/camp-fire", 16, 17, 1), ("track/signpost", 15, 17, 2), ("track/bicycle", 19, 13, 1),
    ("parts/camp-apple-tree", 20, 24, 4), ("parts/camp-autumn-tree", 20, 24, 4), ("parts/camp-oak", 20, 24, 8),
    ("parts/camp-pine", 16, 24, 24), ("parts/tree", 14, 16, 10), ("parts/pine", 10, 16, 24), ("track/hare", 11, 12, 3),
    ("track/hedgehog", 12, 8, 2), ("parts/camp-bush", 14, 8, 14), ("track/toadstools", 10, 10, 7),
    ("track/butterfly", 7, 7, 5), ("parts/rock", 7.5, 5, 10), ("parts/camp-flowers", 9, 6, 20),
    ("parts/camp-buttercups", 9, 6, 20),
)  # fmt: skip


class Placement(NamedTuple):
    link: str
    box: Rect


def measure_river_distance(point: Point) -> float:
    """Returns about how far a point is from the bank of the river in art/track/landscape.svg."""
    x, y = point
    return abs(x - (385 - 0.62 * (y - 62) + 24 * math.sin((y - 62) / 33))) * 0.8 - _RIVER_WIDTH / 2


@lru_cache(maxsize=4)
def place_scenery(trail: Trail, links: tuple[Link, ...]) -> tuple[Placement, ...]:
    ground = _Ground()
    for spot in trail.spots:
        ground.take(spot.box.grow(-0.2 * spot.radius))
    for curve, width in ((trail.curve, TRAIL_WIDTH), *((link.curve, link.width) for link in links)):
        for x, y in curve[::3]:
            ground.take(Rect(x, y, 0, 0).grow(width / 2 - 1))
    points = [(x, y) for x in range(2, int(BOARD.width), 4) for y in range(int(GROUND.y), int(BOARD.height), 4)]
    for x, y in (point for point in points if measure_river_distance(point) < 1):
        ground.take(Rect(x, y, 0, 0).grow(2))
    random.Random(1).shuffle(points := [point for point in points if ground.is_free(Rect(*point, 4, 4))])
    placed: list[Placement] = []
    for link, width, height, most in _PICTURES:
        own: list[Rect] = []
        for box in (Rect(x, y, width, height) for x, y in points):
            # The fewer there are of a picture, the farther apart they stand.
            if ground.is_free(box) and all(math.dist(box.centre, other.centre) > 200 / most for other in own):
                ground.take(box.grow(-1))
                own.append(box)
                if len(own) == most:
                    break
        placed += (Placement(link, box) for box in own)
    return tuple(sorted(placed, key=lambda placement: placement.box.bottom))


class _Ground:
    """Each row of cells is a number, with a bit for each cell that is taken."""

    def __init__(self) -> None:
        self._rows = [0] * (int(BOARD.height) // _CELL + 1)

    def take(self, box: Rect) -> None:
        for row, bits in self._list_cells(box):
            self._rows[row] |= bits

    def is_free(self, box: Rect) -> bool:
        is_inside = box.right < BOARD.width - 2 and box.bottom < BOARD.height - 2
        return is_inside and not any(self._rows[row] & bits for row, bits in self._list_cells(box))

    def _list_cells(self, box: Rect) -> Iterator[tuple[int, int]]:
        bits = (2 << int(box.right // _CELL)) - (1 << max(0, int(box.x // _CELL)))
        return ((row, bits) for row in range(int(box.y // _CELL), min(len(self._rows), int(box.bottom // _CELL) + 1)))
