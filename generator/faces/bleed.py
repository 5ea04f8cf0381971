"""Finds where art ends at the cut, and makes its bleed by mirroring, or for a round piece by stretching."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from fontTools.misc.transform import Identity

from generator.core.geometry import MAX_BLEED, Rect
from generator.core.outlines import Shape, list_edges, make_shape_polygon
from generator.core.paths import Curves, make_polygon
from generator.drawing.nodes import Clip, Face, Group, Node, Run
from generator.svg import mirroring, serialise

_PIXELS_PER_MM = 2


class FaceWithBleed(NamedTuple):
    face: Face
    # The sides whose bleed was made by mirroring.
    sides: list[str]


def add_missing_bleed(face: Face, shape: Shape, bleed: float) -> FaceWithBleed:
    """Add bleed where the art ends at the cut. A face that has its bleed already is returned as it is."""
    if shape != "rectangle":
        return FaceWithBleed(_stretch_rim(face, shape) if _is_bare_around(face, shape, bleed) else face, [])
    sides = _find_bare_sides(face, bleed)
    return FaceWithBleed(_mirror_edges(face, sides) if sides else face, sides)


def _is_bare(inside: bytes, outside: bytes) -> bool:
    """Whether the pixel inside the cut has paint that is not white, while the one outside has none at all."""
    return inside[3] > 200 and min(inside[:3]) < 250 and outside[3] < 50


def _find_bare_sides(face: Face, bleed: float) -> list[str]:
    """Find the sides without bleed, by comparing the pixels just inside the trim with those at the bleed's end."""
    if bleed * _PIXELS_PER_MM < 1:
        return []
    art = serialise.rasterise(face.drawing.nodes, Rect(0, 0, *face.size).grow(bleed), _PIXELS_PER_MM)
    depth = round(bleed * _PIXELS_PER_MM)

    def strip(side: str, inset: int) -> bytes:
        x, y = (
            art.width - 1 - inset if side == "right" else inset,
            art.height - 1 - inset if side == "bottom" else inset,
        )
        box = (
            (x, depth, x + 1, art.height - depth) if side in ("left", "right") else (depth, y, art.width - depth, y + 1)
        )
        return art.crop(*box).data

    bare = []
    for side in ("top", "right", "bottom", "left"):
        inside, outside = strip(side, depth), strip(side, 0)
        if sum(_is_bare(inside[at : at + 4], outside[at : at + 4]) for at in range(0, len(inside), 4)) > depth:
            bare.append(side)
    return bare


def _mirror_edges(face: Face, sides: Collection[str]) -> Face:
    art = replace(face.drawing, nodes=tuple(_remove_text(face.drawing.nodes)))
    images = mirroring.mirror_at_edges(art, Rect(0, 0, *face.size), sides, MAX_BLEED)
    return Face(replace(face.drawing, nodes=(*images, *face.drawing.nodes)), face.size)


def _is_bare_around(face: Face, shape: Shape, bleed: float) -> bool:
    art = serialise.rasterise(face.drawing.nodes, Rect(0, 0, *face.size).grow(bleed), _PIXELS_PER_MM)

    def pixels(grown: float) -> Iterator[bytes]:
        for (x1, y1), (x2, y2) in list_edges(make_shape_polygon(shape, face.size, grown)):
            x, y = (int(((one + two) / 2 + bleed) * _PIXELS_PER_MM) for one, two in ((x1, x2), (y1, y2)))
            yield art.data[(at := 4 * (y * art.width + x)) : at + 4]

    return bleed >= 1 and any(map(_is_bare, pixels(-0.8), pixels(bleed - 0.6)))


def _stretch_rim(face: Face, shape: Shape) -> Face:
    width, height = face.size
    art = replace(face.drawing, nodes=tuple(_remove_text(face.drawing.nodes)))
    larger = (
        Identity.translate(width / 2, height / 2)
        .scale(1 + 2 * MAX_BLEED / min(face.size))
        .translate(-width / 2, -height / 2)
    )
    ring = Curves(
        make_polygon(face.drawing.box.corners).segments
        + make_polygon(make_shape_polygon(shape, face.size, -mirroring.OVERLAP)).segments
    )
    image = Group((Group((art,), larger),), clip=Clip(ring, even_odd=True))
    return Face(replace(face.drawing, nodes=(image, *face.drawing.nodes)), face.size)


def _remove_text(nodes: tuple[Node, ...]) -> Iterator[Node]:
    """Remove the text from art that is mirrored, since a search in the PDF would find each word nine times.

    An effect stays as it is, so that it is flattened only once.
    """
    for node in nodes:
        if isinstance(node, Group) and not node.effect:
            yield node._replace(children=tuple(_remove_text(node.children)), plain_text=())
        elif not isinstance(node, Run):
            yield node
