"""The room and the ground that a logo needs."""

from functools import lru_cache
from typing import NamedTuple

from generator.drawing import palette
from generator.drawing.nodes import Bitmap, Drawing, Group, Run, Shapes, walk_nodes
from generator.drawing.photos import Photo
from generator.host import backend
from generator.host.pixels import Raster
from generator.svg import serialise

_PIXELS = 160
# Of a logo's contour, less than this may vanish into the ground.
_LOST_SHARE = 0.15
_LIGHT, _DARK = 215, 90


class LogoNeeds(NamedTuple):
    aspect: float = 1
    ground: str = palette.WHITE


@lru_cache(maxsize=16)
def logo_needs(logo: Drawing | Photo) -> LogoNeeds:
    if isinstance(logo, Photo):
        width = max(1, round(_PIXELS * min(1, logo.width / logo.height)))
        ground = palette.WHITE if logo.is_lossy else _ground(backend.get_pixels().photo_pixels(logo.reduction(width)))
        return LogoNeeds(logo.width / logo.height, ground)
    aspect, density = logo.box.width / logo.box.height, _PIXELS / max(logo.box.size)
    return LogoNeeds(
        aspect, _ground(serialise.rasterise((logo,), logo.box, density)) if _may_be_light(logo) else palette.WHITE
    )


def _may_be_light(logo: Drawing) -> bool:
    """If not, a browser need not fetch resvg to find out."""
    colours: list[object] = []
    for node, _ in walk_nodes(logo.nodes):
        if isinstance(node, Bitmap | Drawing) or (isinstance(node, Group) and node.effect):
            return True
        if isinstance(node, Shapes):
            colours += [paint.source for path in node.paths for paint in (path.fill, path.stroke) if paint]
        colours += [node.colour] if isinstance(node, Run) else []
    return any(not isinstance(colour, str) or _grey(*palette.channels(colour)) > _LIGHT for colour in colours)


def _ground(image: Raster) -> str:
    """Only where the logo borders on nothing can it vanish."""
    alpha, width = image.data[3::4] if image.mode == "RGBA" else b"", image.width
    contour = [
        _grey(*image.data[4 * at : 4 * at + 3])
        for at in range(width, len(alpha) - width)
        if alpha[at] > 127 and min(alpha[at - 1], alpha[at + 1], alpha[at - width], alpha[at + width]) <= 127
    ]
    light, dark = sum(grey > _LIGHT for grey in contour), sum(grey < _DARK for grey in contour)
    if light <= _LOST_SHARE * len(contour):
        return palette.WHITE
    return str(palette.palette()["shade"]["stone"]) if dark > _LOST_SHARE * len(contour) else palette.ink()


def _grey(red: int, green: int, blue: int) -> float:
    return 0.299 * red + 0.587 * green + 0.114 * blue
