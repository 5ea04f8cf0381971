"""Finds a logo's aspect ratio, and a background colour against which it can be seen."""

from functools import lru_cache
from typing import NamedTuple

from generator.drawing import palette
from generator.drawing.nodes import Bitmap, Drawing, Group, Run, Shapes, walk_nodes
from generator.drawing.photos import Photo
from generator.host import backend
from generator.host.pixels import Raster
from generator.svg import serialise

_PIXELS = 160
# At most this share of a logo's contour may be too close in tone to the background.
_LOST_SHARE = 0.15
_LIGHT, _DARK = 215, 90


class LogoNeeds(NamedTuple):
    aspect: float = 1
    ground: str = palette.WHITE


@lru_cache(maxsize=16)
def find_logo_needs(logo: Drawing | Photo) -> LogoNeeds:
    if isinstance(logo, Photo):
        width = max(1, round(_PIXELS * min(1, logo.width / logo.height)))
        ground = (
            palette.WHITE
            if logo.is_lossy
            else _choose_ground(backend.get_pixels().reduce_photo(logo.plan_reduction(width)))
        )
        return LogoNeeds(logo.width / logo.height, ground)
    aspect, density = logo.box.width / logo.box.height, _PIXELS / max(logo.box.size)
    return LogoNeeds(
        aspect,
        _choose_ground(serialise.rasterise((logo,), logo.box, density)) if _may_be_light(logo) else palette.WHITE,
    )


def _may_be_light(logo: Drawing) -> bool:
    """Whether the logo may have light colours. If it has none, a browser need not fetch resvg to draw it."""
    colours: list[object] = []
    for node, _ in walk_nodes(logo.nodes):
        if isinstance(node, Bitmap | Drawing) or (isinstance(node, Group) and node.effect):
            return True
        if isinstance(node, Shapes):
            colours += [paint.source for path in node.paths for paint in (path.fill, path.stroke) if paint]
        colours += [node.colour] if isinstance(node, Run) else []
    return any(
        not isinstance(colour, str) or _convert_to_grey(*palette.split_channels(colour)) > _LIGHT for colour in colours
    )


def _choose_ground(image: Raster) -> str:
    """Choose a background from the logo's contour, since only pixels beside transparent ones can blend into it."""
    alpha, width = image.data[3::4] if image.mode == "RGBA" else b"", image.width
    contour = [
        _convert_to_grey(*image.data[4 * at : 4 * at + 3])
        for at in range(width, len(alpha) - width)
        if alpha[at] > 127 and min(alpha[at - 1], alpha[at + 1], alpha[at - width], alpha[at + width]) <= 127
    ]
    light, dark = sum(grey > _LIGHT for grey in contour), sum(grey < _DARK for grey in contour)
    if light <= _LOST_SHARE * len(contour):
        return palette.WHITE
    return (
        str(palette.load_palette()["shade"]["stone"]) if dark > _LOST_SHARE * len(contour) else palette.get_ink_colour()
    )


def _convert_to_grey(red: int, green: int, blue: int) -> float:
    return 0.299 * red + 0.587 * green + 0.114 * blue
