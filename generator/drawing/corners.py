"""Finds the rounded corners of finished art, which would print as white stars where four cards meet."""

import itertools
import math
import statistics

from generator.core.geometry import Size
from generator.host.pixels import Raster

# Art is looked at in this many pixels each way, whatever its shape.
SAMPLE_PIXELS = 384
# A pixel is blank if it is mostly transparent, or its channels are this light on average. JPEG leaves no pure white.
_WHITE = 222
# A larger rounding, as a share of the shorter side, belongs to the picture.
_LARGEST_RADIUS = 0.15
# The fill begins this much further along the edge, since many roundings run out flatter than a circle does.
_REACH = 1.25
_MOST_DIFFERENCE = 1.5


def find_corner_radius(sample: Raster, size: Size) -> float:
    """Return the radius outside which the corners are blank, as a share of the art's width, or 0 if they are not.

    A corner may run into white art, such as snow, so it is enough if two of them can be measured.
    """
    pixel = Size(size.width / sample.width, size.height / sample.height)
    reach = [math.ceil(_LARGEST_RADIUS * min(size) / length) for length in pixel]
    corners = [_list_blank_runs(sample, flips, *reach) for flips in itertools.product((False, True), repeat=2)]
    if not all(runs[0] for runs in corners):
        return 0
    # The blank part of a corner is a square less a quarter circle. Each row ends in a pixel that is half blank.
    areas = [sum(run + 0.5 for run in runs if run) for runs in corners if _is_rounded(runs, reach[0])]
    radii = [math.sqrt(area * pixel.width * pixel.height / (1 - math.pi / 4)) for area in areas]
    if len(radii) < 2 or max(radii) > _MOST_DIFFERENCE * statistics.median_low(radii):
        return 0
    return round(_REACH * max(radii) / size.width, 3)


def _list_blank_runs(sample: Raster, flips: tuple[bool, ...], columns: int, rows: int) -> list[int]:
    """Count the blank pixels with which each row begins, as seen from one corner."""
    xs, ys = (range(length)[:: -1 if flip else 1] for length, flip in zip(sample[:2], flips, strict=True))
    return [
        next((count for count, x in enumerate(xs[:columns]) if not _is_blank(read_pixel(sample, x, y))), columns)
        for y in ys[:rows]
    ]


def _is_rounded(runs: list[int], columns: int) -> bool:
    """Whether the blank part ends near the corner and narrows steadily. A white label or a number in it does not."""
    rows = sum(map(bool, runs))
    is_steady = all(later <= earlier + 1 for earlier, later in itertools.pairwise(runs))
    return runs[0] < columns and not runs[-1] and is_steady and sum(runs) <= (runs[0] + 1) * (rows + 1) * 0.55


def _is_blank(pixel: bytes) -> bool:
    return sum(pixel[:3]) >= 3 * _WHITE or (len(pixel) == 4 and pixel[3] < 128)


def read_pixel(raster: Raster, x: int, y: int) -> bytes:
    depth = len(raster.mode)
    return raster.data[(start := depth * (y * raster.width + x)) : start + depth]
