"""Measures how far a drawing's ink extends in each of the packing's directions. It never measures too little."""

import math
from collections.abc import Iterable, Iterator, Sequence

from fontTools.misc.bezierTools import splitCubicAtT
from fontTools.misc.transform import Identity, Transform

from generator.core.geometry import Point, Rect
from generator.core.paths import Outline, Path
from generator.drawing.nodes import Drawing, Group, Node, Shapes
from generator.kinds.match.packing import DIRECTIONS, STEPS, Reach

_NOWHERE, _EVERYWHERE = (-math.inf,) * STEPS, (math.inf,) * STEPS


def measure_drawing(drawing: Drawing, matrix: Transform = Identity) -> Reach:
    """Returns the reach from the origin. It is minus infinity if nothing is drawn."""
    return _intersect(_measure_nodes(drawing.nodes, matrix), measure_points(drawing.box.corners, matrix))


def measure_rounded_box(width: float, height: float, radius: float) -> Reach:
    """Returns the reach from the box's centre."""
    corners = Rect(-width / 2, -height / 2, width, height).grow(-radius).corners
    return tuple(own + radius for own in measure_points(corners))


def measure_points(points: Sequence[Point], matrix: Transform = Identity) -> Reach:
    placed = matrix.transformPoints(points)
    along = [[x * across + y * down for x, y in placed] for across, down in DIRECTIONS[: STEPS // 2]]
    return (*map(max, along), *(-min(own) for own in along)) if points else _NOWHERE


def _measure_nodes(nodes: Iterable[Node], matrix: Transform) -> Reach:
    reaches = [_NOWHERE]
    for node in nodes:
        if isinstance(node, Shapes):
            reaches += [_measure_path(path, matrix) for path in node.paths if path.fill or path.stroke]
        elif isinstance(node, Drawing):
            reaches.append(measure_drawing(node, matrix))
        elif isinstance(node, Group) and not node.effect:
            inner = matrix.transform(node.matrix)
            clip = measure_points(list(_list_points(node.clip.outline)), inner) if node.clip else _EVERYWHERE
            reaches.append(_intersect(_measure_nodes(node.children, inner), clip))
        else:
            # Text, photos and effects may fill all of the drawing that they are in.
            return _EVERYWHERE
    return tuple(map(max, zip(*reaches, strict=True)))


def _measure_path(path: Path, outer: Transform) -> Reach:
    matrix, line = outer.transform(path.matrix), path.line
    tip = max(line.miter_limit if line.join == "miter" else 1, math.sqrt(2) if line.cap == "square" else 1)
    pen = line.width / 2 * tip if path.stroke else 0
    return tuple(
        own + pen * math.hypot(matrix.xx * across + matrix.xy * down, matrix.yx * across + matrix.yy * down)
        for own, (across, down) in zip(
            measure_points(list(_list_points(path.outline)), matrix), DIRECTIONS, strict=True
        )
    )


def _list_points(outline: Outline) -> Iterator[Point]:
    """Yields points whose convex hull holds the outline. A curve's halves have handles that lie close to it."""
    start = pen = (0.0, 0.0)
    for verb, values in outline.segments:
        points = list(zip(values[::2], values[1::2], strict=True))
        if verb == "C":
            yield from (point for half in splitCubicAtT(pen, *points, 0.5) for point in half[1:])
        else:
            yield from points
        start = points[0] if verb == "M" else start
        pen = points[-1] if points else start


def _intersect(one: Reach, other: Reach) -> Reach:
    return tuple(map(min, one, other))
