"""Draws a tile's pipes from its cells, in units of a 29 mm cell."""

from collections.abc import Collection
from typing import Any

import svgwrite
from markupsafe import Markup

from generator.core.geometry import MAX_BLEED
from generator.drawing.palette import load_palette
from generator.kinds.pipes.rules.tiles import OPPOSITE, STEPS, Tile
from generator.kinds.pipes.rules.validator import Channel

CELL = 29.0
_HALF = CELL / 2
_BORE, _WALL = 5.0, 0.8
_BEND_RADIUS = 8.0
_FLANGE_FROM_CENTRE = 11.2
# Pipes run this far past the tile's edge, which fills the bleed even with the smallest cells.
_OVERHANG = 2 * MAX_BLEED
# Pipes run this far into the next cell, so that no hairline shows between the two.
_LAP = 0.2
_SAVER_WATER = "#c8c8c8"


def draw_pipework(tile: Tile, dry: Collection[Channel] = ()) -> dict[str, Markup]:
    """Draws the pipes in colour and for the ink saver, where they are grey so that they still stand out most."""
    colours = load_palette()["colour"]
    return {
        "colour": _Pipework(tile, dry, colours["water"], colours["sky"]).draw(),
        "saver": _Pipework(tile, dry, _SAVER_WATER, _SAVER_WATER).draw(),
    }


class _Pipework:
    def __init__(self, tile: Tile, dry: Collection[Channel], water: str, gleam: str) -> None:
        self._tile, self._dry, self._water, self._gleam = tile, dry, water, gleam
        self._colours, self._shades = load_palette()["colour"], load_palette()["shade"]
        self._svg = svgwrite.Drawing(debug=False)
        self._group = self._svg.g(fill="none", stroke=self._colours["ink"], stroke_linejoin="round", stroke_width=0.5)

    def draw(self) -> Markup:
        cells = list(self._tile.cells())
        self._draw_pipes([(x, y, cell.channels[0]) for x, y, cell in cells if cell.channels])
        for x, y, cell in cells:
            if cell.kind == "bridge":
                self._draw_bridge(x, y)
            elif cell.kind == "pipe":
                self._draw_fittings(x, y, cell.sides)
        return Markup(self._group.tostring())

    def _draw_pipes(self, channels: list[Channel], wall_lap: float = _LAP) -> None:
        self._stroke(
            " ".join(self._trace_channel(*channel, wall_lap) for channel in channels),
            self._colours["ink"],
            _BORE + 2 * _WALL,
        )
        for is_dry in (False, True):
            course = " ".join(
                self._trace_channel(*channel, _LAP) for channel in channels if (channel in self._dry) == is_dry
            )
            self._stroke(course, self._colours["cream"] if is_dry else self._water, _BORE)
            if not is_dry and self._gleam != self._water:
                self._stroke(
                    course, self._gleam, 0.9, stroke_dasharray="5 9.5", stroke_dashoffset=-5, stroke_linecap="round"
                )

    def _stroke(self, course: str, colour: str, width: float, **style: Any) -> None:
        if course:
            # A round end would show as a cap where a bridge meets the next pipe.
            style.setdefault("stroke_linecap", "butt")
            self._group.add(self._svg.path(course, stroke=colour, stroke_width=width, **style))

    def _trace_channel(self, x: int, y: int, sides: str, lap: float) -> str:
        def point(side: str, distance: float) -> str:
            right, down = STEPS[side]
            return f"{x * CELL + _HALF + right * distance:g} {y * CELL + _HALF + down * distance:g}"

        def end(side: str) -> str:
            return point(side, _HALF + (lap if self._tile.beside(x, y, side) else _OVERHANG))

        if len(sides) == 2 and sides[1] != OPPOSITE[sides[0]] and self._tile.grid[y][x].kind == "pipe":
            first, second = sides[0], sides[1]
            # With its handles this near the corner, a Bézier curve is a quarter circle.
            handle = _BEND_RADIUS * 0.448
            bend = f"C{point(first, handle)} {point(second, handle)} {point(second, _BEND_RADIUS)}"
            return f"M{end(first)}L{point(first, _BEND_RADIUS)}{bend}L{end(second)}"
        through = [side for side in "NE" if side in sides and OPPOSITE[side] in sides]
        stubs = [side for side in sides if OPPOSITE[side] not in sides]
        return "".join(
            [
                *(f"M{end(side)}L{end(OPPOSITE[side])}" for side in through),
                *(f"M{end(side)}L{point(side, 0)}" for side in stubs),
            ]
        )

    def _draw_fittings(self, x: int, y: int, sides: str) -> None:
        centre = x * CELL + _HALF, y * CELL + _HALF
        for side in sides:
            # Two pipes of one tile share one flange.
            other = self._tile.beside(x, y, side)
            if not other or (other.kind == "pipe" and side in "ES"):
                self._draw_bar(centre, side, _HALF if other else _FLANGE_FROM_CENTRE, 2.2, 8.6, self._colours["stone"])
        if len(sides) > 2:
            svg, (cx, cy) = self._svg, centre
            self._group.add(svg.circle(centre, 5.6, fill=self._colours["stone"], stroke_width=_WALL))
            self._group.add(svg.circle(centre, 3.9, fill=self._colours["yellow"]))
            self._group.add(svg.circle(centre, 2.5, fill=self._shades["stone"]))
            self._group.add(svg.path(f"M{cx - 1.8:g} {cy - 1.8:g}l3.6 3.6m0 -3.6l-3.6 3.6", stroke_width=0.8))
            self._group.add(svg.circle(centre, 0.9, fill=self._colours["yellow"]))

    def _draw_bridge(self, x: int, y: int) -> None:
        """The east–west pipe lies on a deck of planks, above the other."""
        cx, cy = centre = x * CELL + _HALF, y * CELL + _HALF
        self._group.add(self._svg.rect((cx - 9, cy - 6.2), (18, 12.4), rx=0.8, fill=self._colours["wood"]))
        self._group.add(self._svg.path("".join(f"M{cx + step * 3:g} {cy - 6.2:g}v12.4" for step in range(-2, 3))))
        self._draw_pipes([(x, y, "EW")], wall_lap=0)
        for side in "NS":
            self._draw_bar(centre, side, 6.4, 1.8, 20.5, self._shades["wood"])

    def _draw_bar(
        self, centre: tuple[float, float], side: str, distance: float, thick: float, long: float, fill: str
    ) -> None:
        """Draws a bar across the pipe that leads to `side`."""
        right, down = STEPS[side]
        width, height = (thick, long) if right else (long, thick)
        corner = round(centre[0] + right * distance - width / 2, 3), round(centre[1] + down * distance - height / 2, 3)
        self._group.add(self._svg.rect(corner, (width, height), rx=0.8, fill=fill))
