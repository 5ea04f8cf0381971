"""The ink saver: a pass that turns any drawing into grey line art."""

from dataclasses import replace
from functools import lru_cache

from generator.core.paths import Paint, Path
from generator.drawing import palette
from generator.drawing.nodes import Bitmap, Drawing, Group, Node, RasterEffect, Run, Shapes, cache_per_drawing, scale_of

# Strokes up to the second width count as outlines, and are thinned to the first. A wider stroke depicts something, such
# as a pipe or a rope, and keeps its width.
_OUTLINE_MM, _WIDEST_OUTLINE_MM = 0.3, 0.65
_PALE = (
    '<filter id="ink-saver" color-interpolation-filters="sRGB">'
    f'<feColorMatrix values="{".15 .29 .06 0 .5 " * 3}0 0 0 1 0"/></filter>'
)


@cache_per_drawing
def convert_to_line_art(drawing: Drawing) -> Drawing:
    return replace(drawing, nodes=_convert_nodes(drawing.nodes, 1, drawing.is_icon))


def _convert_nodes(nodes: tuple[Node, ...], scale: float, is_icon: bool) -> tuple[Node, ...]:
    return tuple(_convert_node(node, scale, is_icon) for node in nodes)


def _convert_node(node: Node, scale: float, is_icon: bool) -> Node:
    match node:
        case Shapes():
            return _convert_shapes(node, scale, is_icon)
        case Run():
            return node._replace(colour=palette.BLACK)
        case Bitmap():
            return node._replace(photo=node.photo.pale)
        case Drawing():
            return convert_to_line_art(node)
        case Group():
            children = _convert_nodes(node.plain_text or node.children, scale * scale_of(node.matrix), is_icon)
            return Group(children, node.matrix, node.clip, node.effect and _convert_effect(node.effect))
    return node


def _convert_effect(effect: RasterEffect) -> RasterEffect | None:
    if effect.markup:
        # There are no shapes to outline, so it is printed like a photo.
        markup = f'<g filter="url(#ink-saver)">{effect.markup}</g>'
        return effect._replace(markup=markup, definitions=(*effect.definitions, _PALE))
    # An effect without attributes only defines patterns and gradients, which line art no longer uses.
    return effect if effect.attributes else None


@lru_cache(maxsize=256)
def _convert_shapes(shapes: Shapes, scale: float, is_icon: bool) -> Shapes:
    return Shapes(tuple(_convert_path(path, scale * scale_of(path.matrix), is_icon) for path in shapes.paths))


def _convert_path(path: Path, mm_per_unit: float, is_icon: bool) -> Path:
    """Convert a path to line art, in which most fills become white.

    Built-in art outlines every object, so its fills without a stroke are only shading and may vanish. Other art could
    vanish completely, so its fills get an outline.
    """
    tones = palette.load_palette()["saver"]
    grey = tones[palette.get_ink_colour()]

    def convert_paint(paint: Paint, otherwise: str) -> Paint:
        tone = tones.get(paint.source, otherwise)
        # An icon is read like a letter, and so stays black.
        return Paint(palette.BLACK if is_icon and tone == grey else tone, paint.opacity)

    def is_built_in(paint: Paint) -> bool:
        return isinstance(paint.source, str) and palette.is_named(paint.source)

    fill, stroke, line = path.fill and convert_paint(path.fill, palette.WHITE), None, path.line
    is_fine = not is_icon and _OUTLINE_MM < line.width * mm_per_unit <= _WIDEST_OUTLINE_MM
    if path.stroke:
        stroke = convert_paint(path.stroke, palette.WHITE if is_built_in(path.stroke) else grey)
    elif path.fill and not is_built_in(path.fill) and path.fill.source not in tones:
        stroke, is_fine = convert_paint(path.fill, grey), True
    return path._replace(
        fill=fill, stroke=stroke, line=line._replace(width=_OUTLINE_MM / mm_per_unit) if is_fine else line
    )
