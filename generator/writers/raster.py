"""Faces as pixels: CairoSVG where the system has libcairo, and resvg everywhere else."""

from functools import cache
from typing import Any

from generator.faces import serialise
from generator.faces.nodes import Face, Group, Node, with_pixels
from generator.geometry import Rect
from generator.machine import native_pixels
from generator.machine.pixels import Raster


@cache
def cairosvg() -> Any:
    try:
        import cairosvg
    except OSError:  # libcairo is missing, as it usually is on Windows and macOS
        return None
    return cairosvg


def pixels(face: Face, pixels_per_mm: float, bleed: float = 0) -> Raster:
    """RGB, on white."""
    # CairoSVG draws masks and filters wrongly or not at all.
    has_effects = any(isinstance(node, Group) for node, _ in with_pixels(face.drawing.nodes))
    draw = with_cairo if cairosvg() and not has_effects else with_resvg
    return draw(face.drawing.nodes, Rect(0, 0, *face.size).grown(bleed), pixels_per_mm)


def with_cairo(nodes: tuple[Node, ...], box: Rect, pixels_per_mm: float) -> Raster:
    width, height = serialise.pixel_size(box, pixels_per_mm)
    document = serialise.svg_document(nodes, box, pixels_per_mm, (str(width), str(height)))
    # The document is ours and links to nothing; `unsafe` only lets the parser take a large embedded photo.
    png = cairosvg().svg2png(bytestring=document.encode(), background_color="white", unsafe=True)
    return native_pixels.decoded(png).without_alpha()


def with_resvg(nodes: tuple[Node, ...], box: Rect, pixels_per_mm: float) -> Raster:
    return native_pixels.on_white(serialise.rasterised(nodes, box, pixels_per_mm))
