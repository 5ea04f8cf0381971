"""The flat nets of packaging. Each is seen from its printed side, and every crease folds away at a right angle."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from generator.core.geometry import TOLERANCE, Line, Point, Rect, Size
from generator.core.outlines import Die, list_edges

Edge = Literal["top", "right", "bottom", "left"]
# "glue" stays unprinted, "flap" shows only the game's colour, and "edge" is a narrow face with its title.
Role = Literal["front", "back", "edge", "flap", "glue"]
_GLUE, _TUCK = 10.0, 14.0


class Volume(NamedTuple):
    """A size in three dimensions, in mm. A piece lies flat on width × height."""

    width: float
    height: float
    depth: float

    def grow(self, by: float) -> "Volume":
        """Add `by` to each side, and round up to half a millimetre, which a ruler can show."""
        return Volume(*(math.ceil(2 * (side + by) - TOLERANCE) / 2 for side in self))


@dataclass(frozen=True)
class Panel:
    name: str
    role: Role
    box: Rect
    parent: str = ""
    # The edge of its parent that it hangs on.
    edge: Edge = "top"
    # The number of clockwise quarter turns of its art.
    turn: int = 0
    # How much narrower its far end is on each side, so that it slides in.
    taper: float = 0

    @property
    def corners(self) -> tuple[Point, ...]:
        """The panel's corners, clockwise. The last two are the ends of its crease."""
        first = ("top", "right", "bottom", "left").index(self.edge)
        one, two, *crease = (self.box.corners * 2)[first : first + 4]
        share = self.taper / (self.box.height if first % 2 else self.box.width)
        return _interpolate(one, two, share), _interpolate(two, one, share), *crease

    @property
    def crease(self) -> Line:
        return self.corners[2], self.corners[3]

    def attach_panel(
        self, edge: Edge, name: str, role: Role, length: float, *, turn: int = 0, taper: float = 0
    ) -> "Panel":
        x, y, width, height = self.box
        boxes = {
            "top": Rect(x, y - length, width, length),
            "right": Rect(x + width, y, length, height),
            "bottom": Rect(x, y + height, width, length),
            "left": Rect(x - length, y, length, height),
        }
        return Panel(name, role, boxes[edge], self.name, edge, turn, min(taper, min(width, height) / 3))


@dataclass(frozen=True)
class Net:
    """A box unfolded into panels, of which the first has no parent. `room` is measured from crease to crease."""

    panels: tuple[Panel, ...]
    room: Volume

    @classmethod
    def of(cls, room: Volume, *panels: Panel) -> "Net":
        left, top, _, _ = Rect.around([panel.box for panel in panels])
        return cls(tuple(replace(panel, box=panel.box.move(-left, -top)) for panel in panels), room)

    @cached_property
    def size(self) -> Size:
        return Size(*(round(side, 2) for side in Rect.around([panel.box for panel in self.panels]).size))

    @cached_property
    def die(self) -> Die:
        creases = tuple(panel.crease for panel in self.panels[1:])
        return Die(tuple(_find_cuts(self.panels, creases)), creases)


def make_tuck_box(room: Volume) -> Net:
    """Make the net of a tuck box that stands on its short side.

    Lid and bottom hang on opposite faces, which keeps the box square.
    """
    width, height, depth = room
    front = Panel("front", "front", Rect(0, 0, width, height))
    left, right = (
        front.attach_panel("left", "left", "edge", depth, turn=1),
        front.attach_panel("right", "right", "edge", depth, turn=3),
    )
    back = right.attach_panel("right", "back", "back", width)
    top, bottom = (
        back.attach_panel("top", "top", "edge", depth, turn=2),
        front.attach_panel("bottom", "bottom", "edge", depth),
    )
    ends: tuple[Edge, ...] = ("top", "bottom")
    dust = (
        side.attach_panel(end, f"{side.name} {end}", "flap", min(_TUCK, width / 3), taper=1.5)
        for side in (left, right)
        for end in ends
    )
    tucks = (
        end.attach_panel(end.edge, f"{end.name} tuck", "flap", min(_TUCK, height / 3), taper=4) for end in (top, bottom)
    )
    return Net.of(
        room,
        front,
        left,
        right,
        back,
        top,
        bottom,
        left.attach_panel("left", "seam", "glue", _GLUE, taper=3),
        *dust,
        *tucks,
    )


def make_envelope(room: Volume) -> Net:
    """Make the net of an envelope with narrow sides, so that piles fit. Its flap tucks in behind the back."""
    width, height, depth = room
    front = Panel("front", "front", Rect(0, 0, width, height))
    walls = [front.attach_panel(edge, edge, "flap", depth) for edge in ("left", "right", "top", "bottom")]
    left, right, top, bottom = walls
    seams = (wall.attach_panel(wall.edge, f"{wall.name} seam", "glue", _GLUE, taper=4) for wall in (left, right))
    back = bottom.attach_panel("bottom", "back", "back", height, turn=2)
    return Net.of(
        room,
        front,
        *walls,
        back,
        top.attach_panel("top", "top tuck", "flap", round(height * 0.4), taper=_GLUE + 3),
        *seams,
    )


def make_tray(room: Volume, *, is_lid: bool) -> Net:
    """Make the net of a lid or a base.

    A lid's walls hang down and a base's stand up, so their art is turned in opposite directions.
    """
    width, height, depth = room
    middle = Panel("front" if is_lid else "back", "front" if is_lid else "back", Rect(0, 0, width, height))
    order: tuple[Edge, ...] = ("bottom", "left", "top", "right")
    walls = [
        middle.attach_panel(edge, edge, "edge", depth, turn=(turn + (0 if is_lid else 2)) % 4)
        for turn, edge in enumerate(order)
    ]
    corners = (
        wall.attach_panel(side, f"{wall.name} {side}", "glue", min(2 * _GLUE, depth), taper=2.5)
        for wall in walls[::2]
        for side in order[1::2]
    )
    return Net.of(room, middle, *walls, *corners)


def _interpolate(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _sort_ends(line: Line) -> list[Point]:
    return sorted(line, key=lambda point: (round(point[0], 4), point[1]))


def _find_cuts(panels: tuple[Panel, ...], creases: tuple[Line, ...]) -> Iterator[Line]:
    """Yield the panels' edges that are not creases. A crease is always a whole edge of both its panels."""

    def is_same(one: Line, other: Line) -> bool:
        return all(
            abs(a - b) < TOLERANCE
            for ends in zip(_sort_ends(one), _sort_ends(other), strict=True)
            for a, b in zip(*ends, strict=True)
        )

    return (
        edge
        for panel in panels
        for edge in list_edges(panel.corners)
        if not any(is_same(edge, crease) for crease in creases)
    )
