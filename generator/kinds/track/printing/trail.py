"""Where the trail runs, and where on it each field lies."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from generator.core.geometry import Point, Rect, Size
from generator.kinds.track.printing.curves import Curve, Spot, interpolate, resample, round_corners
from generator.kinds.track.rules.settings import PathShape

# Four sheets of A4 or Letter.
BOARD = Size(500, 370)
# Above it are the sky and the title.
GROUND = Rect.between(9, 70, 491, 361)
# Between any two fields, so that a ladder can pass.
GAP = 8.0
_LARGEST = 62.0
_SMALLEST_PLAIN, _PLAIN_SHARE, _CORNER_SHARE = 22.0, 0.52, 0.16
_MOST_LANES = 9
# A winding lane sways once in 2π times this many mm.
_WAVE = 38


class Trail(NamedTuple):
    curve: tuple[Point, ...]
    # One for each field, from the start to the goal.
    spots: tuple[Spot, ...]


@lru_cache(maxsize=8)
def lay_trail(shape: PathShape, is_large: tuple[bool, ...]) -> Trail:
    """Makes the fields as large as the board allows. `is_large` tells for each whether it shows more than a number."""
    if shape == "rows":
        return _lay_rows(is_large)
    trace = _trace_winding if shape == "winding" else _trace_spiral
    best: tuple[float, Curve] = (0, ())
    for lanes in range(2, _MOST_LANES + 1):
        corners, largest = trace(lanes, min(_LARGEST, GROUND.height / lanes - GAP - 3))
        # Another lane takes room from the landscape, so it must make the fields clearly larger.
        if largest < best[0] * 1.08:
            break
        curve = resample(corners, 1)
        side = _find_largest(_Placer(curve, is_large).has_room, 10, largest)
        best = (side, curve) if side > best[0] * 1.08 else best
    side, placer = best[0], _Placer(best[1], is_large)
    gap = _find_largest(lambda gap: placer.has_room(side, gap), GAP, BOARD.width)
    spots, end = placer.place(side, gap)
    return Trail(tuple(best[1][: int(end) + 1]), tuple(spots))


def _measure_spot(side: float, *, is_large: bool) -> tuple[float, float]:
    """Returns a field's side and the radius of its corners. One with only a number is a smaller circle."""
    plain = min(side, max(_SMALLEST_PLAIN, side * _PLAIN_SHARE))
    return (side, side * _CORNER_SHARE) if is_large else (plain, plain / 2)


def _find_largest(holds: Callable[[float], bool], low: float, high: float) -> float:
    if holds(high):
        return high
    while high - low > 0.05:
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


class _Placer(NamedTuple):
    # Its points are at most 1 mm apart.
    curve: Curve
    is_large: Sequence[bool]

    def has_room(self, side: float, gap: float = GAP) -> bool:
        return len(self.place(side, gap)[0]) == len(self.is_large)

    def place(self, side: float, gap: float) -> tuple[list[Spot], float]:
        """Places fields along the curve until it ends. Also returns how far along it the last one lies."""
        spots: list[Spot] = []
        along = 0.0
        for is_large in self.is_large:
            size = _measure_spot(side, is_large=is_large)
            while along < len(self.curve) - 1:
                spot = Spot(*interpolate(self.curve[int(along)], self.curve[int(along) + 1], along % 1), *size)
                # In a bend, a field also comes close to those before its neighbour.
                wanted = zip(reversed(spots), (gap, GAP, GAP), strict=False)
                if (lack := max((least - spot.measure_gap(other) for other, least in wanted), default=0)) <= 0:
                    spots.append(spot)
                    break
                along += lack + 0.02
        return spots, along


def _trace_winding(lanes: int, side: float) -> tuple[Curve, float]:
    """From the bottom left up to the mountains, with all lanes swaying together. Also returns the largest field."""
    sway = 22 / lanes + 2
    area = GROUND.grow(-side / 2)
    pitch = (area.height - 2 * sway) / (lanes - 1)
    corners = [
        (x, area.bottom - sway - lane * pitch)
        for lane in range(lanes)
        for x in ((area.right, area.x) if lane % 2 else (area.x, area.right))
    ]
    curve = [(x, y + sway * math.sin(x / _WAVE)) for x, y in resample(round_corners(corners, pitch / 2), 3)]
    # On a slope, the corners of the squares in two lanes come closer.
    return curve, min(side, (pitch - GAP) / (1 + sway / _WAVE))


def _trace_spiral(lanes: int, side: float) -> tuple[Curve, float]:
    """From the bottom left inwards. `lanes` is how often it crosses the board's middle line."""
    area = GROUND.grow(-side / 2)
    pitch = area.height / (lanes - 1)
    corners = [(area.x, area.bottom)]
    for lane in range(lanes):
        ring = area.grow(-(lane // 2) * pitch)
        if lane % 2:
            corners += [(ring.right, ring.y), (ring.x, ring.y)]
        else:
            corners += [(ring.x - pitch, ring.bottom)] * bool(lane) + [(ring.right, ring.bottom)]
    return round_corners(corners, pitch * 0.8), side


def _lay_rows(is_large: Sequence[bool]) -> Trail:
    """On a grid, to and fro from the bottom left."""
    count = len(is_large)

    def measure_side(rows: int) -> float:
        return min(_LARGEST, GROUND.height / rows - 1.6 * GAP, GROUND.width / math.ceil(count / rows) - GAP)

    rows = max(range(1, _MOST_LANES + 1), key=measure_side)
    columns, side = math.ceil(count / rows), measure_side(rows)
    spots = []
    for number in range(count):
        row, column = divmod(number, columns)
        across = (columns - column - 0.5 if row % 2 else column + 0.5) / columns
        x, y = GROUND.x + GROUND.width * across, GROUND.bottom - GROUND.height * (row + 0.5) / rows
        spots.append(Spot(x, y, *_measure_spot(side, is_large=is_large[number])))
    return Trail(tuple(resample([spot.centre for spot in spots], 1)), tuple(spots))
