"""Faces and lines as the nodes of a page."""

import math
from collections.abc import Iterable
from functools import lru_cache

from fontTools.misc.transform import Identity, Transform

from generator.core.components import Component
from generator.core.geometry import Line, Rect, Size
from generator.core.outlines import list_edges, make_shape_polygon
from generator.core.paths import Curves, LineStyle, Paint, Path, Segment, make_polygon
from generator.drawing.nodes import Clip, Face, Group, Node, Shapes
from generator.drawing.palette import BLACK
from generator.writers.document import Page

# 0.5 pt: the finest line that every shop takes.
MARK_WIDTH = 0.18


@lru_cache(maxsize=1024)
def compute_placement(size: Size, box: Rect, turn: int = 0) -> Transform:
    """Takes a piece's trim onto `box`, after `turn` quarter turns clockwise."""
    scale = (box.height if turn % 2 else box.width) / size.width
    return (
        Identity.translate(*box.centre)
        .rotate(turn * math.pi / 2)
        .scale(scale)
        .translate(-size.width / 2, -size.height / 2)
    )


def place_face(face: Face, box: Rect, turn: int = 0, window: Rect | None = None, outline: Clip | None = None) -> Node:
    """Places a face in `box`. It is clipped to `window` on the page, and to `outline` in its own millimetres."""
    node = Group((face.drawing,), compute_placement(face.size, box, turn), outline)
    return Group((node,), clip=Clip.to(window)) if window else node


def centre_on_page(face: Face, paper: Size) -> Page:
    return Page(paper, (place_face(face, Rect.centre_on(face.size, paper)),))


def clip_to_bleed(component: Component, bleed: float) -> Clip | None:
    """The clip for a circle or hexagon with its bleed. A rectangle needs none."""
    return (
        Clip(make_polygon(make_shape_polygon(component.shape, component.size, bleed)))
        if component.shape != "rectangle"
        else None
    )


def list_cuts(component: Component, grown: float = 0) -> tuple[Line, ...]:
    return component.die.cuts or list_edges(make_shape_polygon(component.shape, component.size, grown))


def make_path(lines: Iterable[Line]) -> Curves:
    segments: list[Segment] = []
    for start, end in lines:
        segments += [("L", end)] if segments and segments[-1][1] == start else [("M", start), ("L", end)]
    return Curves(tuple(segments))


def draw_lines(
    lines: Iterable[Line], *, dashed: bool = False, colour: str = BLACK, width: float = MARK_WIDTH
) -> tuple[Node, ...]:
    return stroke_path(make_path(lines), dashed=dashed, colour=colour, width=width)


def stroke_path(path: Curves, *, dashed: bool = False, colour: str, width: float) -> tuple[Node, ...]:
    style = LineStyle(width, dashes=(2, 1.5) if dashed else ())
    return (Shapes((Path(path, stroke=Paint(colour), line=style),)),) if path.segments else ()
