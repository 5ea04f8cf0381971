"""The geometry of the board: where each field lies."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import svgwrite
from markupsafe import Markup

from generator.drawing.palette import load_palette
from generator.kinds.lodging.rules.model import Corner, Field

SIDE = 370.0
DEPTH = 56.0


@dataclass(frozen=True)
class Spot:
    """A field as it lies on the bottom side, before the board is turned by `angle` degrees about its centre."""

    field: Field
    x: float
    width: float
    angle: int

    @property
    def centre(self) -> tuple[float, float]:
        right, down = self.x + self.width / 2 - SIDE / 2, SIDE / 2 - DEPTH / 2
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return SIDE / 2 + right * cos - down * sin, SIDE / 2 + right * sin + down * cos


def place_fields(ring: Sequence[Field]) -> list[Spot]:
    """Start is at the bottom right, and play runs clockwise. Each side is read from its own edge of the table."""
    corners = [index for index, field in enumerate(ring) if isinstance(field, Corner)]
    result = []
    for side, (first, end) in enumerate(zip(corners, [*corners[1:], len(ring)], strict=True)):
        width = (SIDE - 2 * DEPTH) / (end - first - 1)
        result.append(Spot(ring[first], SIDE - DEPTH, DEPTH, side * 90))
        result += [
            Spot(ring[index], SIDE - DEPTH - (index - first) * width, width, side * 90)
            for index in range(first + 1, end)
        ]
    return result


def trace_ring_lines(placed: Sequence[Spot]) -> Markup:
    """Draws the lines between the fields and round the middle of the board."""
    svg = svgwrite.Drawing(debug=False)
    lines = svg.g(fill="none", stroke=load_palette()["colour"]["ink"], stroke_width=0.7, stroke_linejoin="round")
    for spot in placed:
        turn = f"rotate({spot.angle} {SIDE / 2:g} {SIDE / 2:g})"
        lines.add(svg.path(f"M{spot.x:.3f} {SIDE - DEPTH:g}v{DEPTH + 5:g}", transform=turn))
    lines.add(svg.rect((DEPTH, DEPTH), (SIDE - 2 * DEPTH, SIDE - 2 * DEPTH), stroke_width=1.2))
    return Markup(lines.tostring())
