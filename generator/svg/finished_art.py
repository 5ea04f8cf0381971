"""A picture that is a whole card or board already: it is turned to fit, and its rounded corners are filled."""

import math
from dataclasses import replace

from fontTools.misc.transform import Transform

from generator.core.geometry import Rect, Size
from generator.core.paths import Paint, Path, make_polygon
from generator.drawing import corners
from generator.drawing.nodes import Drawing, Shapes, cache_per_drawing
from generator.drawing.photos import Photo
from generator.host.pixels import CORNER_INSET
from generator.svg import serialise

# Art is turned only if so many times more of it then shows. Art or a frame that is nearly square stays upright.
_LEAST_GAIN = 1.25
# Where less of the art shows, its corners are cropped away.
_LEAST_SHOWN = 0.8
_SLICES = 12


def needs_turning(art: Size, port: Size) -> bool:
    return _measure_shown(art.rotate(), port) >= _LEAST_GAIN * _measure_shown(art, port)


def _measure_shown(art: Size, port: Size) -> float:
    ratio = art.width / art.height / (port.width / port.height)
    return min(ratio, 1 / ratio)


def turn_into(port: Rect) -> Transform:
    """Return the matrix that turns a box at the origin clockwise onto `port`."""
    return Transform(0, 1, -1, 0, port.right, port.y)


def fill_corners(picture: Drawing | Photo, art: Size, port: Size, *, is_framed: bool) -> Drawing | Photo:
    if not is_framed and _measure_shown(art, port) < _LEAST_SHOWN:
        return picture
    return picture.with_filled_corners if isinstance(picture, Photo) else _paint_corners(picture) or picture


@cache_per_drawing
def _paint_corners(art: Drawing) -> Drawing | None:
    """Covers each corner of vector art with slices in the colours that lie just inside the rounding."""
    box = art.box
    sample = serialise.rasterise((art,), box, density := corners.SAMPLE_PIXELS / min(max(box.size), 2 * min(box.size)))
    if not (radius := corners.find_corner_radius(sample, box.size) * box.width):
        return None
    inner, paths = radius - CORNER_INSET / density, []
    for quarter, (x, y) in enumerate(box.grow(-radius).corners, 2):
        angles = [(quarter + step / _SLICES) * math.pi / 2 for step in range(_SLICES + 1)]
        arc, outside = ([(x + at * math.cos(to), y + at * math.sin(to)) for to in angles] for at in (inner, 2 * radius))
        last = None
        for step, (left, top) in enumerate(arc[:-1]):
            pixel = corners.read_pixel(sample, int((left - box.x) * density), int((top - box.y) * density))
            # Each slice runs to the end of the corner under the later ones, so that no seam shows between them.
            if pixel != last:
                outline = make_polygon((*arc[step:], *reversed(outside[step:])))
                paths.append(Path(outline, fill=Paint(f"#{pixel[:3].hex()}", pixel[3] / 255)))
            last = pixel
    return replace(art, nodes=(*art.nodes, Shapes(tuple(paths))))
