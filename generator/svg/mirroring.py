"""Continues a picture past its frame by mirroring it, for a picture that ends at the cut."""

import itertools
from collections.abc import Collection, Iterator
from dataclasses import replace

from fontTools.misc.transform import Transform

from generator.core.geometry import MAX_BLEED, Rect
from generator.drawing.nodes import Clip, Drawing, Group, Node, Run

# The mirror image reaches this many mm under the picture, so that no viewer shows a seam.
OVERLAP = 0.15


def continue_past_edges(picture: Node, port: Rect, sides: Collection[str]) -> tuple[Node, ...]:
    """Inside `port`, the picture stays as it is."""
    # As a drawing, a photo is written once however often it is shown.
    art = Drawing((picture,), port)
    return *mirror_at_edges(_remove_text(art), port, sides), art


def mirror_at_edges(art: Node, port: Rect, sides: Collection[str], overhang: float = 0) -> Iterator[Group]:
    """Yield the mirror images around `port`. `sides` holds any of "left", "top", "right" and "bottom".

    At the other sides, the art itself reaches `overhang` beyond `port`.
    """

    def list_spans(start: float, end: float, before: str, after: str) -> Iterator[tuple[int, float, float, float]]:
        """The original and its mirror images along one axis, each as its sign, shift, start and end."""
        yield 1, 0, start if before in sides else start - overhang, end if after in sides else end + overhang
        if before in sides:
            yield -1, 2 * (start + OVERLAP), start - MAX_BLEED, start + OVERLAP
        if after in sides:
            yield -1, 2 * (end - OVERLAP), end - OVERLAP, end + MAX_BLEED

    across, down = list_spans(port.x, port.right, "left", "right"), list_spans(port.y, port.bottom, "top", "bottom")
    for (xx, dx, x, right), (yy, dy, y, bottom) in list(itertools.product(across, down))[1:]:
        image = Group((art,), Transform(xx, 0, 0, yy, dx, dy))
        yield Group((image,), clip=Clip.to(Rect.between(x, y, right, bottom)))


def _remove_text(node: Node) -> Node:
    """Mirrored words would be found by a search, and reported as lying beyond the cut."""
    if isinstance(node, Drawing) and not node.is_plain:
        nodes = tuple(_remove_text(inner) for inner in node.nodes if not isinstance(inner, Run))
        return node if nodes == node.nodes else replace(node, nodes=nodes)
    if isinstance(node, Group):
        children = tuple(_remove_text(inner) for inner in node.children if not isinstance(inner, Run))
        return node._replace(children=children, plain_text=())
    return node
