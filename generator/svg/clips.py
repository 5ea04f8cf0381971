"""Reads the clip paths that are simple enough to stay vectors."""

from generator.core import paths
from generator.core.geometry import Rect
from generator.core.paths import Curves
from generator.drawing.nodes import Clip
from generator.svg import shapes as svg_shapes
from generator.svg import support as svg_support
from generator.svg import values as svg_values
from generator.svg.source import Source


def read_plain_clip(source: Source, link: str, viewport: Rect) -> Clip | None:
    """Read a clip of one shape, which PDF can apply itself, or return None for any other.

    The shape may be behind a <use>, as Illustrator writes it.
    """
    chain = [clip := source.target(link), clip[0] if len(clip) == 1 else clip]
    transforms = [part.get("transform", "") for part in chain]
    if (use := chain[-1]).tag == "use":
        chain.append(source.target(use.get("href", "")))
        shift = svg_shapes.read_port(use, viewport, viewport)
        transforms += [f"translate({shift.x} {shift.y})", chain[-1].get("transform", "")]
    if chain[-1].tag not in svg_shapes.TAGS or clip.get("clipPathUnits") == "objectBoundingBox":
        return None
    for part in chain:
        is_hidden = part.get("display") == "none" or part.get("visibility", "visible") != "visible"
        if is_hidden or "url(" in part.get("clip-path", "") or svg_support.find_resvg_feature(part):
            return None
    outline = svg_shapes.read_outline(chain[-1], viewport) or Curves(())
    rule = chain[-1].get("clip-rule") or source.value_of(chain[1], "clip-rule")
    return Clip(paths.transform_outline(outline, svg_values.parse_transform(" ".join(transforms))), rule == "evenodd")
