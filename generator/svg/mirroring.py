"""Continues a picture past its frame by mirroring it, for a picture that ends at the cut."""

import itertools
from collections.abc import Collection, Iterator
from dataclasses import replace

from fontTools.misc.transform import Transform

from generator.core.geometry import MAX_BLEED, Rect
from generator.drawing.nodes import Clip, Drawing, Group, Node, Run

# The mirror image reaches this many mm under the picture, so that no viewer shows a seam.
_OVERLAP = 0.15


def continue_past_edges(picture: Node, port: Rect, sides: Collection[str]) -> tuple[Node, ...]:
    """`sides` holds any of "left", "top", "right" and "bottom". Inside `port`, the picture stays as it is."""

    def list_ways(start: float, end: float, before: str, after: str) -> Iterator[tuple[int, float, float, float]]:
        """The original and its mirror images along one axis, each as its sign, shift, start and end."""
        yield 1, 0, start, end
        if before in sides:
            yield -1, 2 * (start + _OVERLAP), start - MAX_BLEED, start + _OVERLAP
        if after in sides:
            yield -1, 2 * (end - _OVERLAP), end - _OVERLAP, end + MAX_BLEED

    # As a drawing, a photo is written once however often it is shown.
    art = Drawing((picture,), port)
    wordless = _remove_text(art)
    across, down = list_ways(port.x, port.right, "left", "right"), list_ways(port.y, port.bottom, "top", "bottom")
    images = (
        Group((Group((wordless,), Transform(xx, 0, 0, yy, dx, dy)),), clip=Clip.to(Rect.between(x, y, right, bottom)))
        for (xx, dx, x, right), (yy, dy, y, bottom) in list(itertools.product(across, down))[1:]
    )
    return *images, art


def _remove_text(node: Node) -> Node:
    """Mirrored words would be found by a search, and reported as lying beyond the cut."""
    if isinstance(node, Drawing) and not node.is_plain:
        nodes = tuple(_remove_text(inner) for inner in node.nodes if not isinstance(inner, Run))
        return node if nodes == node.nodes else replace(node, nodes=nodes)
    if isinstance(node, Group):
        children = tuple(_remove_text(inner) for inner in node.children if not isinstance(inner, Run))
        return node._replace(children=children, plain_text=())
    return node
