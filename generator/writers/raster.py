"""Draws faces as pixels, with CairoSVG where the system has libcairo, and with resvg everywhere else."""

from dataclasses import replace
from functools import cache, partial
from typing import Any

from generator.core.geometry import MM_PER_INCH, Rect
from generator.drawing.nodes import Bitmap, Drawing, Face, Group, Node, find_photos_and_effects, scale_of
from generator.drawing.photos import Photo
from generator.faces.cropping import holds_photo
from generator.host import native_pixels
from generator.host.pixels import Raster
from generator.svg import serialise


@cache
def load_cairosvg() -> Any:
    try:
        import cairosvg
    except OSError:  # libcairo is missing, as it usually is on Windows and macOS
        return None
    return cairosvg


def rasterise_face(face: Face, pixels_per_mm: float, bleed: float = 0) -> Raster:
    """Draw a face as RGB pixels on a white background."""
    # CairoSVG draws masks and filters wrongly or not at all.
    has_effects = any(isinstance(node, Group) for node, _ in find_photos_and_effects(face.drawing.nodes))
    draw = draw_with_cairo if load_cairosvg() and not has_effects else rasterise_with_resvg
    return draw(face.drawing.nodes, Rect(0, 0, *face.size).grow(bleed), pixels_per_mm)


def export_svg(nodes: tuple[Node, ...], box: Rect, pixels_per_unit: float) -> bytes:
    """Write an SVG file that is safe to share.

    An effect with a photo becomes pixels, since its mask or pattern would otherwise hold the whole photo.
    """
    return serialise.write_svg(_flatten_photo_effects(nodes, pixels_per_unit), box, pixels_per_unit).encode()


def _flatten_photo_effects(nodes: tuple[Node, ...], pixels_per_unit: float) -> tuple[Node, ...]:
    def flatten(node: Node) -> Node:
        if isinstance(node, Drawing) and node.has_pixels:
            return replace(node, nodes=_flatten_photo_effects(node.nodes, pixels_per_unit))
        if not isinstance(node, Group):
            return node
        density = pixels_per_unit * scale_of(node.matrix)
        if not (node.effect and holds_photo(node)):
            return node._replace(children=_flatten_photo_effects(node.children, density))
        parts = serialise.flatten_effect(node, density, MM_PER_INCH)
        bitmaps = (Bitmap(Photo(partial(native_pixels.png, raster), ""), box) for raster, box in parts)
        return node._replace(children=tuple(bitmaps), effect=None)

    return tuple(map(flatten, nodes))


def draw_with_cairo(nodes: tuple[Node, ...], box: Rect, pixels_per_mm: float) -> Raster:
    width, height = serialise.measure_in_pixels(box, pixels_per_mm)
    document = serialise.write_svg(nodes, box, pixels_per_mm, (str(width), str(height)))
    # The document is ours and links to nothing; `unsafe` only lets the parser take a large embedded photo.
    png = load_cairosvg().svg2png(bytestring=document.encode(), background_color="white", unsafe=True)
    return native_pixels.decode(png).without_alpha()


def rasterise_with_resvg(nodes: tuple[Node, ...], box: Rect, pixels_per_mm: float) -> Raster:
    return native_pixels.flatten_on_white(serialise.rasterise(nodes, box, pixels_per_mm))
