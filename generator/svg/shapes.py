"""Reads SVG shapes into typed paths, and joins neighbouring paths into one node."""

import itertools
import re
from collections.abc import Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Identity, Transform

from generator.core import paths
from generator.core.geometry import Rect
from generator.core.paths import Ellipse, LineStyle, Outline, Paint, Path, Rectangle, Reference
from generator.drawing.nodes import Clip, Group, Node, Shapes
from generator.svg import gradients as svg_gradients
from generator.svg import style as svg_style
from generator.svg import values as svg_values
from generator.svg.source import Source, has_fallback

TAGS = frozenset(("path", "rect", "circle", "ellipse", "line", "polyline", "polygon"))


def read_outline(element: Element, viewport: Rect) -> Outline | None:
    """Read a shape's outline, or return None if there is nothing to draw (SVG 2, chapter 10)."""

    def length(*names: str) -> float:
        name = next((name for name in names if element.get(name, "auto") != "auto"), "")
        whole = viewport.height if "y" in name or name == "height" else viewport.width
        return svg_values.parse_length(element.get(name, "0"), whole)

    match element.tag:
        case "rect":
            box = Rect(*map(length, Rect._fields))
            radii = min(length("rx", "ry"), box.width / 2), min(length("ry", "rx"), box.height / 2)
            return None if min(box.size) <= 0 else Rectangle(box, *radii) if min(radii) > 0 else Rectangle(box)
        case "circle" | "ellipse":
            radii = (length("r"), length("r")) if element.tag == "circle" else (length("rx", "ry"), length("ry", "rx"))
            return Ellipse((length("cx"), length("cy")), *radii) if min(radii) > 0 else None
        case "line":
            return paths.Curves((("M", (length("x1"), length("y1"))), ("L", (length("x2"), length("y2")))))
        case "path":
            curves = paths.parse_path_data(element.get("d", ""))
        case _:
            curves = paths.parse_path_data(f"M{element.get('points', '')}{'z' if element.tag == 'polygon' else ''}")
    return curves if curves.segments else None


@lru_cache(maxsize=256)
def read_port(element: Element, default: Rect, viewport: Rect) -> Rect:
    """Read the box of an <image>, <use> or inner <svg>. This is cached, since every card of a deck asks for it."""
    x, y, width, height = (
        svg_values.parse_length(element.get(name, str(fallback)).replace("auto", str(fallback)), extent)
        for name, fallback, extent in zip(
            Rect._fields, (0, 0, *default.size), (*viewport.size, *viewport.size), strict=True
        )
    )
    return Rect(x, y, width, height)


def paint_outline(
    outline: Outline, properties: svg_style.Properties, opacity: float, source: Source, viewport: Rect
) -> Path:
    order = properties.get("paint-order", "").split()
    is_valid = len(set(order) & {"fill", "stroke", "markers"}) == len(order)
    order = [word for word in order if word != "markers" and is_valid]
    line = _read_line_style(properties)
    return Path(
        outline,
        _read_paint("fill", outline, properties, opacity, source, viewport),
        _read_paint("stroke", outline, properties, opacity, source, viewport) if line.width > 0 else None,
        line,
        even_odd=properties.get("fill-rule") == "evenodd",
        stroke_first=order[:1] == ["stroke"],
    )


def _read_paint(
    name: str, outline: Outline, properties: svg_style.Properties, opacity: float, source: Source, viewport: Rect
) -> Paint | None:
    if has_fallback(written := properties[name]):
        link, _, fallback = written.partition(")")
        is_server = source.defines(written) and source.target(written).tag in ("pattern", *svg_gradients.DEFAULTS)
        if (
            is_server
            and source.target(written).tag != "pattern"
            and not len(source.resolve_gradient(source.target(written)))
        ):
            is_server = False
        is_flat = (
            is_server
            and not min(paths.measure_bounds(outline).size)
            and "userSpaceOnUse" not in source.target(written).attrib.values()
        )
        properties = properties | {name: f"{link})" if is_server and not is_flat else fallback.strip()}
    value, alpha = svg_style.read_paint(properties, name)
    if not value.startswith("url("):
        return None if value == "none" else Paint(value, alpha * opacity)
    server = source.target(value)
    if (
        name == "fill"
        and server.tag in svg_gradients.DEFAULTS
        and svg_gradients.is_plain(spelt := source.resolve_gradient(server, viewport))
    ):
        gradient = svg_gradients.convert_gradient(spelt, paths.measure_bounds(outline))
        return gradient and Paint(gradient, alpha * opacity)
    return Paint(Reference(value), alpha * opacity)


def _read_line_style(properties: svg_style.Properties) -> LineStyle:
    def lengths(name: str) -> list[float]:
        return [
            svg_values.parse_length(part)
            for part in properties.get(name, "").replace(",", " ").split()
            if part != "none"
        ]

    dashes = lengths("stroke-dasharray")
    # A miter limit with a unit is invalid.
    limit = [] if re.search("[a-z%]$", properties.get("stroke-miterlimit", "")) else lengths("stroke-miterlimit")
    return LineStyle(
        next(iter(lengths("stroke-width")), 1),
        cap if (cap := properties.get("stroke-linecap")) in ("round", "square") else "butt",
        join if (join := properties.get("stroke-linejoin")) in ("round", "bevel") else "miter",
        max(1, next(iter(limit), 4)),
        tuple(dashes) if any(dashes) and min(dashes) >= 0 else (),
        next(iter(lengths("stroke-dashoffset")), 0),
    )


def join_shapes(nodes: Iterable[Node]) -> tuple[Node, ...]:
    """Join neighbouring shapes into one node, so that the fixed parts of a template are converted together."""
    result: list[Node] = []
    for is_shapes, run in itertools.groupby(nodes, lambda node: isinstance(node, Shapes)):
        if is_shapes:
            result.append(Shapes(tuple(path for node in run if isinstance(node, Shapes) for path in node.paths)))
        else:
            result += run
    return tuple(result)


def group_nodes(nodes: tuple[Node, ...], matrix: Transform, clip: Clip | None = None) -> tuple[Node, ...]:
    if not nodes or (matrix == Identity and not clip):
        return nodes
    if len(nodes) == 1 and isinstance(shapes := nodes[0], Shapes) and not clip:
        moved = (
            path._replace(matrix=matrix if path.matrix is Identity else matrix.transform(path.matrix))
            for path in shapes.paths
        )
        return (Shapes(tuple(moved)),)
    return (Group(nodes, matrix, clip),)
