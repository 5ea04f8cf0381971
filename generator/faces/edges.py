"""Estimates what a face shows along its edges from the bounds of its shapes, without drawing it."""

from collections.abc import Iterator
from functools import lru_cache

from generator.core import paths
from generator.core.geometry import Point, Rect
from generator.drawing import palette
from generator.drawing.nodes import Bitmap, Drawing, Face, Group, Node, Shapes
from generator.svg import values as svg_values

_INSET = 0.5
# Colours are alike if no channel differs by more than this, so that a pattern's dots match their ground.
_ALIKE = 48


@lru_cache(maxsize=256)
def list_edge_paints(face: Face) -> tuple[object, ...]:
    """Return the colour, gradient or photo that shows near each corner and near the middle of each side."""
    width, height = face.size
    xs, ys = (_INSET, width / 2, width - _INSET), (_INSET, height / 2, height - _INSET)
    points = ((x, y) for x in xs for y in ys if (x, y) != (xs[1], ys[1]))
    return tuple(next(_find_paints_at(face.drawing.nodes, point), palette.WHITE) for point in points)


def differ(one: Face, other: Face) -> bool:
    def is_alike(first: object, second: object) -> bool:
        if isinstance(first, str) and isinstance(second, str):
            return all(
                abs(a - b) <= _ALIKE
                for a, b in zip(palette.split_channels(first), palette.split_channels(second), strict=True)
            )
        return first == second

    return one is not other and not all(map(is_alike, list_edge_paints(one), list_edge_paints(other)))


def _find_paints_at(nodes: tuple[Node, ...], point: Point) -> Iterator[object]:
    """Yield the paints that cover the point, starting with the topmost."""
    for node in reversed(nodes):
        match node:
            case Shapes():
                yield from (paint for paint, box in reversed(_list_solid_fills(node)) if _contains_point(box, point))
            case Bitmap() if _contains_point(node.box, point):
                yield node.photo
            case Drawing() if _contains_point(node.box, point):
                yield from _find_paints_at(node.nodes, point)
            case Group():
                inner = node.matrix.inverse().transformPoint(point)
                if not node.clip or (
                    node.clip.outline.segments and _contains_point(paths.measure_bounds(node.clip.outline), inner)
                ):
                    yield from _find_paints_at(node.children, inner)


@lru_cache(maxsize=256)
def _list_solid_fills(shapes: Shapes) -> list[tuple[object, Rect]]:
    """List each fill with its bounds.

    A path of many parts, such as scattered dots, is left out, since it covers little of its bounds.
    """
    solid = (path for path in shapes.paths if sum(verb == "M" for verb, _ in path.outline.segments) in (1, 2))
    return [
        (path.fill.source, svg_values.transform_box(paths.measure_bounds(path.outline), path.matrix))
        for path in solid
        if path.fill
    ]


def _contains_point(box: Rect, point: Point) -> bool:
    return box.x <= point[0] <= box.right and box.y <= point[1] <= box.bottom
