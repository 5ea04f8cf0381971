"""Widens the lines of a picture that is printed far smaller than it was drawn."""

from dataclasses import replace
from functools import lru_cache

from generator.core.paths import Path
from generator.drawing.nodes import Drawing, Group, Node, Shapes, scale_of

# A line that has this share of the least width is wide enough, as it is for preflight.
_NEARLY = 0.96


@lru_cache(maxsize=256)
def widen_thin_lines(picture: Drawing, least: float) -> Drawing:
    """Make each line at least `least` wide, in the picture's units. Without a thinner line, it is the same object."""
    nodes = tuple(_widen_node(node, least) for node in picture.nodes)
    return picture if nodes == picture.nodes else replace(picture, nodes=nodes)


def _widen_node(node: Node, least: float) -> Node:
    match node:
        case Shapes():
            return Shapes(tuple(_widen_path(path, least) for path in node.paths))
        case Group() if scale := scale_of(node.matrix):
            return node._replace(children=tuple(_widen_node(child, least / scale) for child in node.children))
        case Drawing():
            return widen_thin_lines(node, least)
    return node


def _widen_path(path: Path, least: float) -> Path:
    if path.stroke and 0 < path.line.width * (scale := scale_of(path.matrix)) < _NEARLY * least:
        return path._replace(line=path.line._replace(width=least / scale))
    return path
