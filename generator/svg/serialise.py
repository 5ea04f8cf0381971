"""Writes nodes as a self-contained SVG.

Text becomes outlines, pictures are embedded, and each drawing and letter is defined once.
"""

import base64
import hashlib
import itertools
import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from html import escape

from fontTools.misc.transform import Identity

from generator.core.geometry import MM_PER_INCH, Rect
from generator.core.paths import Ellipse, Gradient, Outline, Path, Rectangle
from generator.drawing.nodes import Bitmap, Clip, Drawing, Group, Node, Run, Shapes, find_photos_and_effects
from generator.drawing.photos import Photo
from generator.host import backend
from generator.host.pixels import Raster
from generator.svg import values as svg_values
from generator.svg.source import SVG
from generator.text.fonts import EM

# A larger effect is drawn in parts, so that memory does not grow with a board.
_PART_PIXELS = 2800
_SEGMENTS = {"M": "M{:.7g} {:.7g}", "L": "L{:.7g} {:.7g}", "C": "C{:.7g} {:.7g} {:.7g} {:.7g} {:.7g} {:.7g}", "Z": "Z"}


def measure_photo_widths(nodes: tuple[Node, ...], pixels_per_unit: float) -> dict[Photo, int]:
    """Work out how many pixels wide each photo has to be for its largest use."""
    widths: dict[Photo, int] = {}
    for node, matrix in find_photos_and_effects(nodes):
        if isinstance(node, Bitmap):
            scale = max(math.hypot(matrix.xx, matrix.xy), math.hypot(matrix.yx, matrix.yy))
            widths[node.photo] = max(widths.get(node.photo, 1), math.ceil(node.box.width * scale * pixels_per_unit))
    return widths


def encode_data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def write_svg(nodes: tuple[Node, ...], box: Rect, pixels_per_unit: float, size: tuple[str, str] | None = None) -> str:
    """Write the nodes as an SVG document.

    `size` gives its width and height attributes. Without it, one unit is a millimetre.
    """
    writer = _Writer(widths := measure_photo_widths(nodes, pixels_per_unit))
    if widths:
        backend.get_pixels().expect([photo.plan_reduction(width) for photo, width in widths.items()], as_files=True)
    body = writer.write_nodes(nodes)
    width, height = size or (f"{box.width:g}mm", f"{box.height:g}mm")
    return (
        f'<svg xmlns="{SVG}" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" '
        f'viewBox="{" ".join(f"{value:.8g}" for value in box)}" preserveAspectRatio="none">'
        f"<defs>{''.join(writer.definitions)}</defs>{body}</svg>"
    )


def measure_in_pixels(box: Rect, pixels_per_unit: float) -> tuple[int, int]:
    return max(1, round(box.width * pixels_per_unit)), max(1, round(box.height * pixels_per_unit))


def rasterise(nodes: tuple[Node, ...], box: Rect, pixels_per_unit: float) -> Raster:
    """Draw the nodes as RGBA pixels with resvg, which needs no system library and draws every effect."""
    width, height = measure_in_pixels(box, pixels_per_unit)
    return backend.get_pixels().rasterise(write_svg(nodes, box, pixels_per_unit, (str(width), str(height))))


def flatten_effect(group: Group, mm_per_unit: float, dpi: float) -> Iterator[tuple[Raster, Rect]]:
    """Draw a group's effect as pixels.

    Yield them in parts that are cropped to what shows, each with its place in the group's own units.
    """
    assert group.effect
    region = group.effect.region
    density = mm_per_unit * dpi / MM_PER_INCH
    width, height = measure_in_pixels(region, density)
    across, down = region.width / width, region.height / height
    effect, fading = group.effect, bytes(range(256))
    # Plain opacity is applied to the pixels afterwards, since resvg would also draw the area around each part.
    if [name for name, _ in effect.attributes] == ["opacity"]:
        fading = bytes(round(alpha * float(effect.attributes[0][1])) for alpha in fading)
        effect = effect._replace(attributes=())
    for top, left in itertools.product(range(0, height, _PART_PIXELS), range(0, width, _PART_PIXELS)):
        size = min(_PART_PIXELS, width - left), min(_PART_PIXELS, height - top)
        part = Rect(region.x + left * across, region.y + top * down, size[0] * across, size[1] * down)
        svg = write_svg((Group(group.children, effect=effect),), part, density, (str(size[0]), str(size[1])))
        image = backend.get_pixels().rasterise(svg)
        if crop := image.find_visible_box():
            box = Rect.between(crop[0] * across, crop[1] * down, crop[2] * across, crop[3] * down)
            yield image.crop(*crop).fade(fading), box.move(part.x, part.y)


class _Writer:
    def __init__(self, widths: dict[Photo, int]) -> None:
        self.definitions: dict[str, None] = {}
        self._widths = widths
        self._names: dict[object, str] = {}

    def write_nodes(self, nodes: tuple[Node, ...]) -> str:
        return "".join(map(self._write_node, nodes))

    def _write_node(self, node: Node) -> str:
        match node:
            case Shapes():
                markup, gradients = _write_shapes(node)
                self.definitions |= dict.fromkeys(gradients)
                return markup
            case Run():
                return self._write_letters(node)
            case Bitmap():
                address = encode_data_url(*node.photo.encode(self._widths[node.photo]))
                return (
                    f'<image{_write_attributes(node.box._asdict())} preserveAspectRatio="none" xlink:href="{address}"/>'
                )
            case Drawing():
                if node not in self._names:
                    content = f"{self._write_clip(Clip.to(node.box))}>{self.write_nodes(node.nodes)}"
                    self.definitions[f'<g id="{self._assign_id(node)}"{content}</g>'] = None
                return f'<use xlink:href="#{self._names[node]}"/>'
        assert isinstance(node, Group)
        attributes = "" if node.matrix == Identity else f' transform="{svg_values.format_transform(node.matrix)}"'
        attributes += self._write_clip(node.clip) if node.clip else ""
        if node.effect:
            self.definitions |= dict.fromkeys(node.effect.definitions)
            attributes += _write_attributes(dict(node.effect.attributes))
        return f"<g{attributes}>{node.effect.markup if node.effect else ''}{self.write_nodes(node.children)}</g>"

    def _write_letters(self, run: Run) -> str:
        scale, uses = run.size / EM, []
        for glyph, x, y in run.glyphs():
            if (outline := run.font.outline(glyph.id)).segments:
                if outline not in self._names:
                    self.definitions[f'<{_write_outline(outline)} id="{self._assign_id(outline)}"/>'] = None
                uses.append(f'<use xlink:href="#{self._names[outline]}" x="{x:.0f}"' + (f' y="{y}"/>' if y else "/>"))
        if run.rules:
            rules = run._replace(x=0, y=0, size=EM, width=run.width / scale, words=()).outline()
            uses.append(f"<{_write_outline(rules)}/>")

        place = f"translate({run.x:.3f} {run.y:.3f}) scale({scale:.9f})"
        return f'<g fill="{run.colour}" fill-opacity="{run.opacity:g}" transform="{place}">{"".join(uses)}</g>'

    def _write_clip(self, clip: Clip) -> str:
        if clip not in self._names:
            rule = "evenodd" if clip.even_odd else "nonzero"
            path = f'<{_write_outline(clip.outline)} clip-rule="{rule}"/>'
            self.definitions[f'<clipPath id="{self._assign_id(clip)}">{path}</clipPath>'] = None
        return f' clip-path="url(#{self._names[clip]})"'

    def _assign_id(self, thing: object) -> str:
        return self._names.setdefault(thing, f"n{len(self._names)}")


@lru_cache(maxsize=1024)
def _write_shapes(shapes: Shapes) -> tuple[str, tuple[str, ...]]:
    """Return the markup of the shapes, and that of the gradients that they refer to."""
    gradients: list[str] = []
    parts = []
    for matrix, run in itertools.groupby(shapes.paths, lambda path: path.matrix):
        markup = "".join(
            f"<{_write_outline(path.outline)}{_write_style(layer, gradients)}/>"
            for path in run
            for layer in _split_layers(path)
        )
        parts.append(
            markup if matrix == Identity else f'<g transform="{svg_values.format_transform(matrix)}">{markup}</g>'
        )
    return "".join(parts), tuple(gradients)


def _split_layers(path: Path) -> tuple[Path, ...]:
    """Split a path whose stroke lies under its fill into two paths, since CairoSVG ignores paint-order."""
    return (path._replace(fill=None), path._replace(stroke=None)) if path.stroke_first else (path,)


@lru_cache(maxsize=4096)
def _write_outline(outline: Outline) -> str:
    """Return the tag name and the geometry attributes of the outline's element."""
    match outline:
        case Rectangle(box, rx, ry):
            return f"rect{_write_attributes(box._asdict() | ({'rx': rx, 'ry': ry} if rx else {}))}"
        case Ellipse((x, y), rx, ry):
            tag, radii = ("circle", {"r": rx}) if rx == ry else ("ellipse", {"rx": rx, "ry": ry})
            return tag + _write_attributes({"cx": x, "cy": y, **radii})
    return f'path d="{"".join(_SEGMENTS[verb].format(*values) for verb, values in outline.segments)}"'


def _write_style(path: Path, gradients: list[str]) -> str:
    style: dict[str, object] = {"fill": "none"}
    for name, paint in (("fill", path.fill), ("stroke", path.stroke)):
        if paint:
            source = paint.source
            style[name] = (
                _write_gradient(source, gradients) if isinstance(source, Gradient) else getattr(source, "link", source)
            )
            style |= {f"{name}-opacity": paint.opacity} if paint.opacity < 1 else {}
    style |= {"fill-rule": "evenodd"} if path.even_odd else {}
    # Markers take their size from the width, whether or not there is a stroke.
    style["stroke-width"] = path.line.width
    if path.stroke:
        line = path.line
        style |= {"stroke-linecap": line.cap, "stroke-linejoin": line.join, "stroke-miterlimit": line.miter_limit}
        if line.dashes:
            style |= {"stroke-dasharray": " ".join(map(str, line.dashes)), "stroke-dashoffset": line.dash_offset}
    return _write_attributes(style)


def _write_gradient(gradient: Gradient, gradients: list[str]) -> str:
    is_linear = len(gradient.coordinates) == 4
    tag, names = ("linearGradient", ("x1", "y1", "x2", "y2")) if is_linear else ("radialGradient", ("cx", "cy", "r"))
    name = f"g{hashlib.sha256(repr(gradient).encode()).hexdigest()[:12]}"
    attributes = {"id": name, "gradientUnits": "userSpaceOnUse", **dict(zip(names, gradient.coordinates, strict=True))}
    attributes["gradientTransform"] = svg_values.format_transform(gradient.matrix)
    stops = "".join(f'<stop offset="{offset:g}" stop-color="{colour}"/>' for offset, colour in gradient.stops)
    gradients.append(f"<{tag}{_write_attributes(attributes)}>{stops}</{tag}>")
    return f"url(#{name})"


def _write_attributes(attributes: Mapping[str, object]) -> str:
    return "".join(
        f' {name}="{escape(value) if isinstance(value, str) else format(value, ".8g")}"'
        for name, value in attributes.items()
    )
