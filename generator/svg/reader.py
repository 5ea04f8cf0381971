"""Walks an SVG tree and makes the nodes of a drawing."""

import itertools
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from operator import attrgetter
from typing import NamedTuple, Protocol
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Identity, Transform

from generator.core import limits, paths
from generator.core.geometry import Rect
from generator.core.messages import Message
from generator.core.paths import Curves, Outline, Paint, Reference
from generator.core.problems import BadValueError, Finding, Place
from generator.drawing.nodes import (
    CellNode,
    Clip,
    Drawing,
    Fault,
    Group,
    Node,
    RasterEffect,
    Run,
    Shapes,
    scale_of,
    walk_nodes,
)
from generator.svg import gradients as svg_gradients
from generator.svg import off_page
from generator.svg import shapes as svg_shapes
from generator.svg import style as svg_style
from generator.svg import support as svg_support
from generator.svg import values as svg_values
from generator.svg.cell_nodes import LETTERING, fill_element, holds_cell_node, holds_placeholder
from generator.svg.clips import read_plain_clip
from generator.svg.effects import BLEND, Effects
from generator.svg.pictures import Inclusions, PictureSource
from generator.svg.shapes import group_nodes
from generator.svg.source import Source
from generator.svg.support import NeedsResvgError
from generator.svg.text import TextSetter
from generator.svg.text_frames import Frame, FrameReader
from generator.templating import placeholders
from generator.text.typeset import Typesetter

_EFFECTS = ("mask", "filter", BLEND)
_CONTAINERS = ("g", "svg", "switch", "use")
_DRAWN = {*_CONTAINERS, *svg_shapes.TAGS, *LETTERING, "image", "foreignObject"}
# These errors are raised by code that does not know the file, so the reader adds its name.
_UNPLACED = ("svg.colour", "svg.length", "svg.transform", "svg.view_box", "svg.number_too_large", "svg.gradient_loop")
_GENERIC_FAMILIES = ("nunito", "sans-serif", "sans", "inherit")


class Resources(PictureSource, Protocol):
    """What a drawing needs from outside its own file."""

    typesetter: Typesetter
    known_shapes: dict[tuple[object, ...], tuple[Node, ...]]


class _Context(NamedTuple):
    properties: svg_style.Properties
    # This converts the element's own units to the drawing's, which for a face are millimetres.
    matrix: Transform
    # Percentages refer to this box.
    viewport: Rect
    depth: int = 0
    # Whether an element around this one can be handed to resvg whole, if this one cannot be read.
    has_fallback: bool = False
    # Whether it is drawn through a <use>, and so not where it stands in the file.
    is_cloned: bool = False


class Reader:
    def __init__(self, source: Source, resources: Resources, box: Rect) -> None:
        self._source, self._resources, self._box, self._file = source, resources, box, source.place.file
        self._included = Inclusions(self._file, resources)
        self._text = TextSetter(source, resources.typesetter, self._included.place_icon, self._included.faults, [])
        # `_may_blend` is set at a blend mode, and at any element that is handed to resvg, which may hold one.
        self._may_blend, self._root_matrix = False, Identity
        self._beside_page: set[Element] = set()

    @cached_property
    def _frame_reader(self) -> FrameReader:
        return FrameReader(self._source, self._resources.typesetter.shaper)

    @cached_property
    def _effects(self) -> Effects:
        return Effects(self._source, self._included.embed, self._box)

    def make_drawing(self, matrix: Transform = Identity) -> Drawing:
        """Read the whole SVG. Each text and picture that holds a placeholder becomes a `CellNode`."""
        context, self._root_matrix = _Context(svg_style.INITIAL, matrix, self._source.box), matrix
        self._beside_page = off_page.find_elements(self._frame_reader, self._box, matrix)
        self._included.findings.extend(off_page.report_lost_columns(self._source, self._beside_page))
        try:
            nodes = group_nodes(self._read_element(self._source.root, context), matrix)
        except BadValueError as error:
            if error.message.code not in _UNPLACED:
                raise
            raise BadValueError(Message("svg.in_file", file=self._file, fault=error.message), error.value) from error
        return self._finish_drawing(self._effects.flatten_blends(nodes) if self._may_blend else nodes)

    def fill_cells(self, shared: Drawing, value_of: Callable[[str], str]) -> Drawing:
        """Replace the cell nodes in a drawing from `make_drawing` by one card's values.

        All other nodes stay the same objects on every card.
        """
        self._included.include(shared, "")
        self._text.doubts.extend(shared.doubts)
        return self._finish_drawing(
            self._fill_nodes(shared.nodes, partial(placeholders.fill_markers, value_of=value_of))
        )

    def _finish_drawing(self, nodes: tuple[Node, ...]) -> Drawing:
        drawing = self._included.make_drawing(nodes, self._box)
        return replace(drawing, doubts=tuple(self._text.doubts)) if self._text.doubts else drawing

    def _fill_nodes(self, nodes: tuple[Node, ...], filled: Callable[[str], str]) -> tuple[Node, ...]:
        result: list[Node] = []
        for node in nodes:
            if isinstance(node, CellNode):
                result += node.read(self, filled)
            elif isinstance(node, Group) and holds_cell_node(node):
                result.append(node._replace(children=self._fill_nodes(node.children, filled)))
            else:
                result.append(node)
        return tuple(result)

    def _read_element(self, element: Element, outer: _Context) -> tuple[Node, ...]:
        if element.tag not in _DRAWN or element.get("display") == "none":
            return ()
        if element in self._beside_page and not outer.is_cloned:
            return ()
        self._included.count_elements(1)
        if outer.has_fallback or self._source.holds_text(element):
            return self._read_cached(element, outer)
        try:
            return self._read_cached(element, outer._replace(has_fallback=True))
        except NeedsResvgError as error:
            self._may_blend = True
            return (
                self._effects.hand_to_resvg(element, error.feature, outer.properties, outer.matrix, outer.viewport),
            )

    def _read_cached(self, element: Element, outer: _Context) -> tuple[Node, ...]:
        if (
            element.tag not in svg_shapes.TAGS
            or "vector-effect" in element.attrib
            or "url(" in "".join([*element.attrib.values(), *outer.properties.values()])
        ):
            return self._read(element, outer)
        # Even where cards cannot share one reading of their template, most shapes repeat. They are cached by their
        # attributes, since equal shapes are different elements of different readers.
        key = (element.tag, *element.items(), outer.viewport, *outer.properties.items())
        if (nodes := self._resources.known_shapes.get(key)) is None:
            nodes = self._resources.known_shapes[key] = self._read(element, outer)
        return nodes

    def _read(self, element: Element, outer: _Context) -> tuple[Node, ...]:
        if outer.depth > limits.SVG_DEPTH:
            raise BadValueError(Message("svg.too_deep", file=self._file, limit=limits.SVG_DEPTH))
        self._check_support(element, outer)
        own = svg_values.parse_transform(element.get("transform", ""))
        matrix = outer.matrix if own is Identity else outer.matrix.transform(own)
        opacity = svg_values.parse_length(element.get("opacity", "1"))
        if not scale_of(matrix) or opacity <= 0:
            return ()
        context = _Context(
            svg_style.inherit_properties(element, outer.properties),
            matrix,
            outer.viewport,
            outer.depth + 1,
            outer.has_fallback,
            outer.is_cloned,
        )
        # A span of a hidden text can be visible.
        if (
            element.tag not in (*_CONTAINERS, *LETTERING)
            and context.properties.get("visibility", "visible") != "visible"
        ):
            return ()
        effects = {name: value for name in _EFFECTS if (value := element.get(name, "none")) not in ("none", "normal")}
        # Where fill and stroke cannot overlap, opacity is simply that of the paint.
        if element.tag in svg_shapes.TAGS and "none" in (context.properties["fill"], context.properties["stroke"]):
            nodes = self._read_basic_shape(element, context, opacity)
        else:
            nodes = (
                (self._make_cell_node(element, context),)
                if holds_placeholder(element)
                else self._read_content(element, context)
            )
            effects |= {"opacity": f"{opacity:g}"} if opacity < 1 else {}
        if self._may_blend and element.get("isolation") == "isolate":
            nodes = self._effects.flatten_blends(nodes, matrix)
        clip = None
        if (link := element.get("clip-path", "none")) != "none" and not (
            clip := read_plain_clip(self._source, link, outer.viewport)
        ):
            effects["clip-path"] = link
        needs_check = outer.has_fallback and bool(effects.keys() - {"opacity", BLEND})
        is_shown = bool(nodes) or "filter" in effects
        if effects and (is_shown or needs_check):
            first = next(iter(effects))
            effect, _ = self._effects.make_effect(effects, Message(f"svg.effect.{first}"), matrix)
            if needs_check and _needs_original_markup(element, effect):
                raise NeedsResvgError(self._file, first)
            self._may_blend |= BLEND in effects
            nodes = (Group(nodes, effect=effect),) if is_shown else ()
        return group_nodes(nodes, own, clip)

    def _check_support(self, element: Element, context: _Context) -> None:
        for part in element.iter() if element.tag in LETTERING else (element,):
            if feature := svg_support.find_undrawable_feature(part):
                raise BadValueError(Message("svg.undrawable", file=self._file, feature=feature))
            if feature := svg_support.find_resvg_feature(part):
                raise NeedsResvgError(self._file, feature)
            for name in svg_support.list_unknown_attributes(part, holds_text=not context.has_fallback):
                if context.has_fallback:
                    raise NeedsResvgError(self._file, name)
                self._included.findings.append(
                    Finding("warning", Place(self._file), Message("svg.not_followed", name=name))
                )

    def _read_basic_shape(self, element: Element, context: _Context, opacity: float = 1) -> tuple[Node, ...]:
        if element.get("vector-effect") == "non-scaling-stroke":
            # Its width is in the pixels of the whole file, whatever scales the shape.
            unit = scale_of(self._root_matrix) / self._source.pixels_per_unit / scale_of(context.matrix)
            xx, xy, yx, yy, _, _ = matrix = context.matrix
            width = svg_values.parse_length(context.properties.get("stroke-width", "1")) * unit
            context = context._replace(properties=context.properties | {"stroke-width": f"{width:.8g}"})
            if (outline := svg_shapes.read_outline(element, context.viewport)) and abs(xx - yy) + abs(xy + yx) > 1e-9:
                even = Identity.scale(1 / scale_of(matrix)).transform(Transform(xx, xy, yx, yy, 0, 0))
                return group_nodes(
                    self._paint_shape(paths.transform_outline(outline, even), context, opacity), even.inverse()
                )
        return self._paint_shape(svg_shapes.read_outline(element, context.viewport), context, opacity)

    def _make_cell_node(self, element: Element, context: _Context) -> CellNode:
        if element.tag in LETTERING and self._frame_reader.is_flowed(element, context.properties):
            frames = self._read_frames(element, context)
            return CellNode(lambda reader, filled: reader._set_text(frames, context, filled))
        if element.tag == "image":
            link = element.get("href", "")
            return CellNode(
                lambda reader, filled: reader._included.place_image(element, context.viewport, filled(link))
            )
        return CellNode(lambda reader, filled: reader._read_content(fill_element(element, filled), context))

    def _read_content(self, element: Element, context: _Context) -> tuple[Node, ...]:
        match element.tag:
            case "g":
                return self._read_children(element, context)
            case "svg" if element is self._source.root:
                return self._read_children(element, context)
            case "svg":
                return self._read_viewport(element, element, context)
            case "switch":
                plain = (
                    child for child in element if child.tag != "foreignObject" and not child.get("requiredExtensions")
                )
                return next((self._read_element(child, context) for child in plain), ())
            case "use":
                return self._read_use(element, context)
            case "image":
                return self._included.place_image(element, context.viewport, element.get("href", ""))
            case "text" | "flowRoot":
                return self._read_text(element, context)
            case "foreignObject":
                raise BadValueError(Message("svg.html", file=self._file))
        return self._read_basic_shape(element, context)

    def _read_children(self, element: Element, context: _Context) -> tuple[Node, ...]:
        return svg_shapes.join_shapes(node for child in element for node in self._read_element(child, context))

    def _paint_shape(self, outline: Outline | None, context: _Context, opacity: float = 1) -> tuple[Node, ...]:
        if outline is None:
            return ()
        path = svg_shapes.paint_outline(outline, context.properties, opacity, self._source, context.viewport)
        markers = {name: link for name in svg_style.MARKERS if (link := context.properties.get(name, "none")) != "none"}
        links = [
            paint.source.link for paint in (path.fill, path.stroke) if paint and isinstance(paint.source, Reference)
        ]
        if not markers and not links:
            return (Shapes((path,)),)
        if markers and "paint-order" in context.properties:
            raise NeedsResvgError(self._file, "paint-order")
        is_gradient = links and self._source.target(links[0]).tag in svg_gradients.DEFAULTS
        feature = "marker" if markers else "gradient" if is_gradient else "pattern"
        effect, renamed = self._effects.make_effect(markers, Message(f"svg.effect.{feature}"), context.matrix, links)

        if re.search(r"context-|%", "".join(effect.definitions)) and context.has_fallback:
            raise NeedsResvgError(self._file, feature)

        def rename_link(paint: Paint | None) -> Paint | None:
            if paint and isinstance(paint.source, Reference):
                return Paint(Reference(renamed(paint.source.link)), paint.opacity)
            return paint

        return (
            Group(
                (Shapes((path._replace(fill=rename_link(path.fill), stroke=rename_link(path.stroke)),)),), effect=effect
            ),
        )

    def _read_text(self, element: Element, context: _Context) -> tuple[Node, ...]:
        try:
            return self._set_text(self._read_frames(element, context), context)
        except BadValueError as error:
            self._included.faults.append(Fault(error.message, error.value))
            return ()

    def _read_frames(self, element: Element, context: _Context) -> list[Frame]:
        spans = itertools.islice(element.iter(), 1, None)
        styles = [context.properties, *(svg_style.inherit_properties(span, context.properties) for span in spans)]
        for family in dict.fromkeys(style["font-family"] for style in styles if "font-family" in style):
            is_known = self._resources.typesetter.shaper.fonts.choose_family(family, 0)
            if not is_known and not any(name in family.lower() for name in _GENERIC_FAMILIES):
                self._included.findings.append(
                    Finding("warning", Place(self._file), Message("svg.font_replaced", family=family))
                )
        self._included.faults.extend(self._frame_reader.find_faults(element))
        return self._frame_reader.read_frames(element, context.properties, scale_of(context.matrix))

    def _set_text(self, frames: list[Frame], context: _Context, filled: Callable[[str], str] = str) -> tuple[Node, ...]:
        try:
            lettered = [part for frame in frames for part in self._text.set(frame, filled)]
        except BadValueError as error:
            # The rest of the face can still be drawn, and checked.
            self._included.faults.append(Fault(error.message, error.value))
            return ()
        nodes: list[Node] = []
        for paint, group in itertools.groupby(lettered, attrgetter("paint")):
            plain = tuple([node for part in group for node in part.nodes])
            if not paint:
                nodes += plain
                continue
            # Outlined or gradient-filled letters are drawn as the shapes they are.
            outlines = (
                paths.transform_outline(run.outline(), matrix)
                for run, matrix in walk_nodes(plain)
                if isinstance(run, Run)
            )
            segments = tuple(segment for outline in outlines for segment in outline.segments)
            shapes = self._paint_shape(Curves(segments) if segments else None, context._replace(properties=dict(paint)))
            nodes.append(Group(shapes, plain_text=plain))
        return tuple(nodes)

    def _read_use(self, element: Element, context: _Context) -> tuple[Node, ...]:
        target, context = self._source.target(element.get("href", "")), context._replace(is_cloned=True)
        if target.tag in ("symbol", "svg"):
            self._check_support(target, context)
            for name in ("opacity", "x", "y", "clip-path", *_EFFECTS, *(["width"] if target.tag == "svg" else [])):
                if target.get(name, "0") not in ("0", "0px", "none") or (name, target.get(name)) == ("opacity", "0"):
                    raise NeedsResvgError(self._file, f"<{target.tag} {name}>")
            return self._read_viewport(
                target, element, context._replace(properties=svg_style.inherit_properties(target, context.properties))
            )
        port = svg_shapes.read_port(element, context.viewport, context.viewport)
        shift = Identity.translate(port.x, port.y)
        return group_nodes(self._read_element(target, context._replace(matrix=context.matrix.transform(shift))), shift)

    def _read_viewport(self, content: Element, sized_by: Element, context: _Context) -> tuple[Node, ...]:
        port = svg_shapes.read_port(
            sized_by, svg_shapes.read_port(content, context.viewport, context.viewport), context.viewport
        )
        if port.width <= 0 or port.height <= 0:
            return ()
        view = svg_values.parse_view_box(box) if (box := content.get("viewBox")) else Rect(0, 0, *port.size)
        matrix = svg_values.fit_box(view, port, content.get("preserveAspectRatio", ""))
        nodes = group_nodes(
            self._read_children(content, context._replace(matrix=context.matrix.transform(matrix), viewport=view)),
            matrix,
        )
        return nodes if content.get("overflow") in ("visible", "auto") else group_nodes(nodes, Identity, Clip.to(port))


def _needs_original_markup(element: Element, effect: RasterEffect) -> bool:
    """Whether the effect depends on something that nodes do not keep.

    Hidden children count towards its bounding box, and its percentages refer to the viewport.
    """
    definitions = "".join(effect.definitions)
    is_relative = "%" in definitions and "userSpaceOnUse" in definitions
    return is_relative or any(
        part.get("visibility", "visible") != "visible" or part.get("opacity") == "0" for part in element.iter()
    )
