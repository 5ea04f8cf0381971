"""Finds a way for each ladder and slide that touches no field but the two that it links."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from generator.core.geometry import Point
from generator.kinds.track.printing.curves import Curve, Spot, interpolate, resample, shift_sideways
from generator.kinds.track.printing.trail import GROUND

_WIDEST, _NARROWEST = 10.0, 4.0
# A curve is measured at points this far apart, so between them it is at most half of that closer to a field.
_STEP = 1.0
# The side of the squares on which a way is searched. The middle of the narrowest gap always has a free one.
_CELL = 2.0
# Farther than this from a field, the distance does not matter.
_REACH = _WIDEST / 2 + 1.5
_BUCKET = 16
# How far a link goes on under its two fields.
_TUCK = 4.0
_NEIGHBOURS = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]

_Cell = tuple[int, int]


class Link(NamedTuple):
    first: int
    last: int
    curve: tuple[Point, ...]
    # All that is drawn of it lies within half of this from its curve.
    width: float


@lru_cache(maxsize=8)
def route_links(spots: tuple[Spot, ...], pairs: tuple[tuple[int, int], ...]) -> tuple[Link, ...]:
    """Returns a link for each pair of fields between which there is room for one."""
    router = _Router(spots)
    # Short links have the fewest ways to choose from.
    ordered = sorted(pairs, key=lambda pair: math.dist(spots[pair[0]].centre, spots[pair[1]].centre))
    return tuple(link for pair in ordered if (link := router.route(*pair)))


class _Router:
    def __init__(self, spots: Sequence[Spot]) -> None:
        self._spots = spots
        self._near: dict[_Cell, list[int]] = defaultdict(list)
        for field, spot in enumerate(spots):
            box = spot.box.grow(_REACH)
            for column in range(int(box.x // _BUCKET), int(box.right // _BUCKET) + 1):
                for row in range(int(box.y // _BUCKET), int(box.bottom // _BUCKET) + 1):
                    self._near[column, row].append(field)
        # The cells under earlier links, which a later one avoids if it can.
        self._taken: set[_Cell] = set()
        self._ends = (0, 0)

    def route(self, first: int, last: int) -> Link | None:
        self._ends = first, last
        curves = (self._trim(curve) for curve in self._list_plain_curves())
        curve = next((own for own in curves if self._measure_width(own) >= 0.7 * _WIDEST and self._is_free(own)), None)
        curve = curve or self._trim(self._smooth(self._search()))
        if not curve or (width := self._measure_width(curve)) < _NARROWEST:
            return None
        cells = set(map(_find_cell, curve))
        self._taken |= {(x + 2 * across, y + 2 * down) for x, y in cells for across, down in _NEIGHBOURS} | cells
        return Link(first, last, tuple(curve), width)

    def _measure_room(self, point: Point) -> float:
        """Returns the distance to the nearest field but the link's own, or to the edge of the ground."""
        x, y = point
        room = min(_REACH, x - GROUND.x + 4, GROUND.right - x + 4, y - GROUND.y + 4, GROUND.bottom - y + 4)
        for field in self._near.get((int(x // _BUCKET), int(y // _BUCKET)), ()):
            if field not in self._ends:
                room = min(room, self._spots[field].measure_distance(point))
        return room

    def _measure_width(self, curve: Curve) -> float:
        return min(_WIDEST, 2 * min(map(self._measure_room, curve)) - _STEP)

    def _is_free(self, curve: Curve) -> bool:
        return self._taken.isdisjoint(map(_find_cell, curve))

    def _list_plain_curves(self) -> Iterator[Curve]:
        """A ladder is straight if it can be, and a slide swings."""
        first, last = (self._spots[field] for field in self._ends)
        line = resample([first.centre, last.centre], _STEP)
        shares = [at / (len(line) - 1) for at in range(len(line))]
        if self._ends[1] < self._ends[0]:
            for swing in (0.1, -0.1, 0.05, -0.05):
                yield shift_sideways(line, (swing * len(line) * math.sin(math.tau * share) for share in shares))
        shifts = [(0, 0), (1, 1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]
        for start, end in ((near * first.side / 4, far * last.side / 4) for near, far in shifts):
            yield shift_sideways(line, (start + (end - start) * share for share in shares))

    def _search(self) -> list[Point]:
        """Searches the grid with A*, which is told to prefer wide gaps and to hurry rather than be shortest."""
        first, last = (_find_cell(self._spots[field].centre) for field in self._ends)
        before: dict[_Cell, _Cell | None] = {first: None}
        waiting = [(0.0, 0.0, first)]
        while waiting and last not in before:
            _, cost, cell = heapq.heappop(waiting)
            for across, down in _NEIGHBOURS:
                if (following := (cell[0] + across, cell[1] + down)) in before:
                    continue
                before[following] = cell
                if (room := self._measure_room((following[0] * _CELL, following[1] * _CELL))) >= _NARROWEST / 2 + 0.8:
                    toll = 1 + (_REACH - room) / 3 + 5 * (following in self._taken)
                    total = cost + math.hypot(across, down) * toll
                    heapq.heappush(waiting, (total + 1.3 * math.dist(following, last), total, following))
        way: list[Point] = []
        step = last if last in before else None
        while step:
            way.append((step[0] * _CELL, step[1] * _CELL))
            step = before[step]
        return way[::-1]

    def _smooth(self, way: list[Point]) -> list[Point]:
        """Pulls the way tight like a rope, but never closer to a field than it has to be."""
        if not way:
            return way
        rooms = [self._measure_room(point) for point in way]
        for _ in range(25):
            for at in range(1, len(way) - 1):
                middle = interpolate(way[at - 1], way[at + 1], 0.5)
                if (room := self._measure_room(middle)) >= min(_REACH - 1, *rooms[max(0, at - 3) : at + 4]):
                    way[at], rooms[at] = middle, room
        return way

    def _trim(self, curve: Curve) -> list[Point]:
        """Leaves out what lies deep under the two fields."""
        if not curve:
            return []
        first, last = (self._spots[field] for field in self._ends)
        points = resample(curve, _STEP)
        start = max((at for at, point in enumerate(points) if first.measure_distance(point) < -_TUCK), default=0)
        ends = (at for at, point in enumerate(points) if at > start and last.measure_distance(point) < -_TUCK)
        return points[start : next(ends, len(points)) + 1]


def _find_cell(point: Point) -> _Cell:
    return round(point[0] / _CELL), round(point[1] / _CELL)
