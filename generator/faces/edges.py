"""What a face shows along its edges, judged from its shapes' bounds and without drawing it."""

from collections.abc import Iterator
from functools import lru_cache

from generator.core import paths
from generator.core.geometry import Point, Rect
from generator.drawing import palette
from generator.drawing.nodes import Bitmap, Drawing, Face, Group, Node, Shapes
from generator.svg import values as svg_values

_INSET = 0.5
# In any channel: a pattern's dots and their ground still count as alike.
_ALIKE = 48


@lru_cache(maxsize=256)
def edge_paints(face: Face) -> tuple[object, ...]:
    """Near each corner and the middle of each side: a colour, or else the gradient or picture."""
    width, height = face.size
    xs, ys = (_INSET, width / 2, width - _INSET), (_INSET, height / 2, height - _INSET)
    points = ((x, y) for x in xs for y in ys if (x, y) != (xs[1], ys[1]))
    return tuple(next(_paints(face.drawing.nodes, point), palette.WHITE) for point in points)


def differ(one: Face, other: Face) -> bool:
    def is_alike(first: object, second: object) -> bool:
        if isinstance(first, str) and isinstance(second, str):
            return all(
                abs(a - b) <= _ALIKE for a, b in zip(palette.channels(first), palette.channels(second), strict=True)
            )
        return first == second

    return one is not other and not all(map(is_alike, edge_paints(one), edge_paints(other)))


def _paints(nodes: tuple[Node, ...], point: Point) -> Iterator[object]:
    """From the top down."""
    for node in reversed(nodes):
        match node:
            case Shapes():
                yield from (paint for paint, box in reversed(_fills(node)) if _holds(box, point))
            case Bitmap() if _holds(node.box, point):
                yield node.photo
            case Drawing() if _holds(node.box, point):
                yield from _paints(node.nodes, point)
            case Group():
                inner = node.matrix.inverse().transformPoint(point)
                if not node.clip or (node.clip.outline.segments and _holds(paths.bounds(node.clip.outline), inner)):
                    yield from _paints(node.children, inner)


@lru_cache(maxsize=256)
def _fills(shapes: Shapes) -> list[tuple[object, Rect]]:
    """A path of many parts, such as scattered dots, leaves most of its bounds bare."""
    solid = (path for path in shapes.paths if sum(verb == "M" for verb, _ in path.outline.segments) in (1, 2))
    return [
        (path.fill.source, svg_values.bounds(paths.bounds(path.outline), path.matrix)) for path in solid if path.fill
    ]


def _holds(box: Rect, point: Point) -> bool:
    return box.x <= point[0] <= box.right and box.y <= point[1] <= box.bottom
