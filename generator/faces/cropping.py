"""A pass that cuts each photo to what shows of it. A clip only hides the rest, and anyone can take it out of a file."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import chain

from fontTools.misc.transform import Transform

from generator.core import paths
from generator.core.geometry import Point, Polygons, Rect
from generator.core.outlines import Shape, list_edges, make_shape_polygon
from generator.core.paths import Curves, make_polygon
from generator.drawing.nodes import Bitmap, Clip, Drawing, Face, Group, Node, find_photos_and_effects
from generator.drawing.photos import Photo
from generator.host.pixels import Crop

# The outlines of all clips around a node, in its own units. It shows only inside all of them.
_Clips = tuple[Polygons, ...]


def crop_face(face: Face, shape: Shape, bleed: float) -> Face:
    """Cuts the face's photos to what shows inside its outline, and `bleed` millimetres beyond it."""
    if not face.drawing.has_pixels:
        return face
    return Face(_crop_drawing(face.drawing, ((make_shape_polygon(shape, face.size, bleed),),), False), face.size)


def crop_picture(picture: Drawing) -> Drawing:
    return _crop_drawing(picture, (), False)


def holds_photo(group: Group) -> bool:
    """For a group with an effect: whether a photo is among its children, or inside its pattern or mask."""
    return any(
        isinstance(node, Bitmap)
        or (node.effect and "data:image/" in "".join((node.effect.markup, *node.effect.definitions)))
        for node, _ in find_photos_and_effects((group,))
    )


@lru_cache(maxsize=64)
def _crop_drawing(drawing: Drawing, clips: _Clips, is_in_effect: bool) -> Drawing:
    """Cached, so that a picture that stands on many cards stays one drawing."""
    return replace(drawing, nodes=_crop_nodes(drawing.nodes, (*clips, (drawing.box.corners,)), is_in_effect))


def _crop_nodes(nodes: tuple[Node, ...], clips: _Clips, is_in_effect: bool) -> tuple[Node, ...]:
    cropped: list[Node] = []
    for node in nodes:
        if not any(find_photos_and_effects((node,))):
            cropped.append(node)
        elif isinstance(node, Bitmap):
            cropped += _crop_bitmap(node, clips)
        elif isinstance(node, Drawing):
            cropped.append(_crop_drawing(node, clips, is_in_effect))
        elif isinstance(node, Group):
            cropped += _crop_group(node, clips, is_in_effect)
    return tuple(cropped)


def _crop_group(group: Group, outer: _Clips, is_in_effect: bool) -> list[Node]:
    clips = _transform(outer, group.matrix.inverse()) + ((paths.flatten(group.clip.outline),) if group.clip else ())
    if not (effect := group.effect):
        return [group._replace(children=_crop_nodes(group.children, clips, is_in_effect))]
    # A filter may blur or move into sight what lies outside the clips.
    children = _crop_nodes(group.children, () if "filter" in dict(effect.attributes) else clips, True)
    if is_in_effect or not holds_photo(group):
        return [group._replace(children=children)]
    # An effect becomes pixels, so the clips around it have to be flattened with it.
    if not (region := _find_visible_box(effect.region, clips)):
        return []
    inner = Group(children, effect=effect)
    for outline in _select_intruding(region, clips):
        inner = Group(
            (inner,), clip=Clip(Curves(tuple(piece for part in outline for piece in make_polygon(part).segments)))
        )
    return [
        group._replace(
            children=(inner,), effect=effect._replace(attributes=(), definitions=(), markup="", region=region)
        )
    ]


def _crop_bitmap(bitmap: Bitmap, clips: _Clips) -> list[Node]:
    """A bitmap's units are the pixels of its photo."""
    if not (shown := _find_visible_box(bitmap.box, clips)):
        return []
    box = Rect.between(math.floor(shown.x), math.floor(shown.y), math.ceil(shown.right), math.ceil(shown.bottom))
    return [bitmap._replace(photo=bitmap.photo.cut_to(box, _select_intruding(shown, clips)), box=box)]


def _transform(clips: _Clips, matrix: Transform) -> _Clips:
    """The points are rounded, so that the same frame gives the same crop however it is nested."""
    return tuple(
        tuple(tuple((round(x, 6), round(y, 6)) for x, y in matrix.transformPoints(part)) for part in outline)
        for outline in clips
    )


def _find_visible_box(box: Rect, clips: _Clips) -> Rect | None:
    if not all(clips):
        return None
    shown = reduce(Rect.clip, (Rect.around_points(chain(*outline)) for outline in clips), box)
    return shown if min(shown.size) > 0 else None


def _select_intruding(box: Rect, clips: _Clips) -> _Clips:
    """Selects the clips that hide a part of the box, as a round or turned frame does."""
    inside = box.grow(-min(box.size) / 1000)

    def crosses(line: tuple[Point, Point]) -> bool:
        return min(Rect.around_points(line).clip(inside).size) >= 0

    return tuple(outline for outline in clips if any(crosses(line) for part in outline for line in list_edges(part)))


def join_overlapping(photos: Iterable[Photo]) -> dict[Photo, Photo]:
    """Maps each part of a photo to the picture to store for it. Parts that overlap share one picture."""
    groups: dict[Photo, list[list[Photo]]] = {}
    for photo in photos:
        own = groups.setdefault(photo.whole, [])
        if group := next((group for group in own if min(group[0].box.clip(photo.box).size) > 0), None):
            group.append(photo)
        else:
            own.append([photo])
    return {
        photo: joined
        for whole, own in groups.items()
        for group in own
        for joined in [whole.cut(Crop.join([part.crop for part in group])) if group[1:] else group[0]]
        for photo in group
    }
