"""Arranges symbols on a round card, as large as they can be without touching.

A symbol's outline is its reach: how far it extends from its centre in each of 24 directions. Two symbols are apart
if, in one direction, their centres are further apart than they reach towards each other. Turning a symbol by 15
degrees only shifts its reach by one place.

The search uses only arithmetic that gives the same bits on every machine, so that a browser prints the same cards.
"""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

STEPS = 24
DIRECTIONS = tuple(
    (round(math.cos(2 * math.pi * step / STEPS), 9), round(math.sin(2 * math.pi * step / STEPS), 9))
    for step in range(STEPS)
)
# The least distance between two symbols, in mm.
GAP = 1.2
# What stays within this share of a radius in all directions stays within the circle: cos(180° / STEPS), rounded down.
_INSCRIBED = 0.9914
_ROUNDS, _SETTLING_ROUNDS, _ATTEMPTS = 36, 8, 6
# The smallest symbol's planned size as a share of the largest's, and how far a symbol may grow beyond its plan.
_SMALLEST, _MOST_GROWTH = 0.42, 1.2
# The search aims this much above a symbol's least size, because all symbols shrink a little at its end.
_RESERVE = 1.08
# A card gets a second try if discs of its symbols' sizes would cover less than this share of it.
_WELL_FILLED = 0.68

Reach = tuple[float, ...]


class Outline(NamedTuple):
    """A symbol at size 1, at which its mean reach is 1, and the least size at which it can be printed."""

    reach: Reach
    least: float = 0


class Placement(NamedTuple):
    """A symbol's centre in mm from the middle of the card, its size, and its clockwise angle in degrees."""

    x: float
    y: float
    size: float
    angle: int


@lru_cache(maxsize=512)
def arrange(outlines: tuple[Outline, ...], radius: float, seed: int) -> tuple[Placement, ...] | None:
    """Places the symbols within `radius`, planned from large to small. Returns None if their least sizes do not fit."""
    found: list[tuple[float, tuple[Placement, ...]]] = []
    for attempt in range(_ATTEMPTS):
        card = _Card(outlines, radius * _INSCRIBED, random.Random(seed * _ATTEMPTS + attempt))
        card.shake()
        card.separate()
        if all(body.size >= body.least and body.size > 0 for body in card.bodies):
            fill = math.fsum(body.size * body.size for body in card.bodies) / (radius * radius)
            found.append(
                (fill, tuple(Placement(own.x, own.y, own.size, own.turn * 360 // STEPS) for own in card.bodies))
            )
            if fill >= _WELL_FILLED or len(found) > 1:
                break
    return max(found)[1] if found else None


class _Body:
    def __init__(self, outline: Outline, share: float, x: float, y: float, turn: int) -> None:
        self.upright, self.least = outline
        self.share, self.x, self.y = share, x, y
        self.growth, self._longest = 1.0, max(self.upright)
        self.set_pose(0, turn)

    def set_pose(self, size: float, turn: int) -> None:
        self.size, self.turn = size, turn % STEPS
        self.reach = [size * own for own in self.upright[-self.turn :] + self.upright[: -self.turn]]
        self.reach_back = self.reach[STEPS // 2 :] + self.reach[: STEPS // 2]
        self.radius = size * self._longest

    def measure_overlap(self, other: "_Body") -> tuple[float, int]:
        """Returns how far the other must move to keep the gap, and in which direction."""
        x, y, near = other.x - self.x, other.y - self.y, self.radius + other.radius + GAP
        if x * x + y * y > near * near:
            return 0, 0
        depths = [
            own + back - x * across - y * down
            for own, back, (across, down) in zip(self.reach, other.reach_back, DIRECTIONS, strict=True)
        ]
        return (depth := min(depths)) + GAP, depths.index(depth)

    def measure_overhang(self, limit: float) -> tuple[float, int]:
        """Returns how far it reaches beyond the limit, and in which direction."""
        x, y = self.x, self.y
        ends = [own + x * across + y * down for own, (across, down) in zip(self.reach, DIRECTIONS, strict=True)]
        return (end := max(ends)) - limit, ends.index(end)

    def move(self, distance: float, direction: int) -> None:
        across, down = DIRECTIONS[direction]
        self.x, self.y = self.x + distance * across, self.y + distance * down


class _Card:
    def __init__(self, outlines: Sequence[Outline], limit: float, chance: random.Random) -> None:
        count = len(outlines)
        self.limit, self.scale = limit, 0.9 * limit / math.sqrt(count)
        # The symbols start evenly around the rim, and on a full card one or two start near the middle.
        inside, first = (count > 5) + (count > 8), chance.randrange(STEPS)
        spots = [(0.62, first + STEPS * at // (count - inside)) for at in range(count - inside)]
        spots += [(0.15, first + STEPS * at // 2) for at in range(inside)]
        chance.shuffle(spots)
        self.bodies = []
        for rank, (outline, (distance, direction)) in enumerate(zip(outlines, spots, strict=True)):
            body = _Body(outline, 1 - (1 - _SMALLEST) * rank / (count - 1), 0, 0, chance.randrange(STEPS))
            body.move(distance * limit, direction % STEPS)
            self.bodies.append(body)

    def shake(self) -> None:
        """Lets the symbols swell, push and turn each other, under a pressure that falls to nothing."""
        for number in range(_ROUNDS):
            allowed = 0.14 * self.limit * (1 - number / _ROUNDS)
            for body in self.bodies:
                body.set_pose(max(body.least * _RESERVE, self.scale * body.share * body.growth), body.turn)
                if number % 4 == 1:
                    self._turn(body, 2 if number < _ROUNDS / 3 else 1)
            pressures = self._push()
            mean = math.fsum(pressures) / len(pressures)
            self.scale *= max(0.9, 1 + 0.7 * (allowed - mean) / self.limit)
            for body, pressure in zip(self.bodies, pressures, strict=True):
                # A symbol with room to spare takes it, which closes the holes.
                body.growth = min(_MOST_GROWTH, body.growth * 1.02) if pressure < mean / 2 else body.growth
        for _ in range(_SETTLING_ROUNDS):
            self._push()

    def separate(self) -> None:
        """Gives each symbol a size at which it keeps clear of the rim and of all others, wherever `shake` left it."""
        # A symbol that takes all its room is clear of the others, and stays so when they take theirs. Those with the
        # most to spare go first, and so give way.
        for body in sorted(self.bodies, key=lambda body: body.least / body.size):
            body.set_pose(max(0, min(body.size * _RESERVE, self._find_largest_size(body))), body.turn)

    def _push(self) -> list[float]:
        """Moves overlapping symbols apart and into the card. Returns how far each was overlapped."""
        pressures = [0.0] * len(self.bodies)
        for index, body in enumerate(self.bodies):
            for at, other in enumerate(self.bodies[:index]):
                depth, direction = body.measure_overlap(other)
                if depth > 0:
                    body.move(-depth / 2, direction)
                    other.move(depth / 2, direction)
                    pressures[index] += depth
                    pressures[at] += depth
        for index, body in enumerate(self.bodies):
            depth, direction = body.measure_overhang(self.limit)
            if depth > 0:
                body.move(-depth, direction)
                pressures[index] += depth
        return pressures

    def _turn(self, body: _Body, steps: int) -> None:
        def measure_strain(turn: int) -> float:
            body.set_pose(size * 1.1, turn)
            depths = [body.measure_overlap(other)[0] for other in self.bodies if other is not body]
            depths.append(body.measure_overhang(self.limit)[0])
            return math.fsum(depth * depth for depth in depths if depth > 0)

        size = body.size
        body.set_pose(size, min((body.turn, body.turn - steps, body.turn + steps), key=measure_strain))

    def _find_largest_size(self, body: _Body) -> float:
        def list_factors(x: float, y: float, ends: Sequence[float]) -> list[float]:
            """For each direction, how many times the body's reach fits before the end, which is seen from (x, y)."""
            return [
                (end + x * across + y * down) / own
                for own, end, (across, down) in zip(body.reach, ends, DIRECTIONS, strict=True)
            ]

        factors = [min(list_factors(-body.x, -body.y, [self.limit] * STEPS))]
        factors += [
            max(list_factors(other.x - body.x, other.y - body.y, [-back - GAP for back in other.reach_back]))
            for other in self.bodies
            if other is not body
        ]
        return body.size * min(factors)
