"""Faces and lines as the nodes of a page."""

import math
from collections.abc import Iterable

from fontTools.misc.transform import Identity

from generator.faces.nodes import Clip, Face, Group, Node, Shapes
from generator.faces.palette import BLACK
from generator.faces.paths import Curves, LineStyle, Paint, Path, Segment
from generator.geometry import Line, Rect

# 0.5 pt: the finest line that every shop takes.
_MARK_WIDTH = 0.18


def put(face: Face, box: Rect, turn: int = 0, window: Rect | None = None) -> Node:
    """The face with its trim on `box`, after `turn` quarter turns clockwise; only `window` shows."""
    scale = (box.height if turn % 2 else box.width) / face.size.width
    matrix = Identity.translate(*box.centre).rotate(turn * math.pi / 2).scale(scale)
    node = Group((face.drawing,), matrix.translate(-face.size.width / 2, -face.size.height / 2))
    return Group((node,), clip=Clip.to(window)) if window else node


def ruled(lines: Iterable[Line], *, dashed: bool = False) -> tuple[Node, ...]:
    segments: list[Segment] = []
    for start, end in lines:
        segments += [("M", start), ("L", end)]
    style = LineStyle(_MARK_WIDTH, dashes=(2, 1.5) if dashed else ())
    return (Shapes((Path(Curves(tuple(segments)), stroke=Paint(BLACK), line=style),)),) if segments else ()
