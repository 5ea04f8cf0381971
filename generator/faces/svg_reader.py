"""Walks an SVG tree and makes the nodes of a drawing."""

import copy
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol, cast
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Identity, Transform

from generator.faces import paths, svg_gradients, svg_shapes, svg_style, svg_values
from generator.faces.nodes import Bitmap, Clip, Drawing, Effect, Fault, Group, Node, Run, Shapes, Slot, placed, scale_of
from generator.faces.paths import Curves, Outline, Paint, Reference
from generator.faces.photos import Photo
from generator.faces.svg_shapes import grouped
from generator.faces.svg_source import Source
from generator.faces.svg_text import TextReader
from generator.faces.typeset import Typesetter
from generator.geometry import Rect
from generator.messages import Message
from generator.problems import BadValueError, Finding, Place
from generator.project import limits, placeholders

Picture = Drawing | Photo
# A link that starts with this names a picture that the game draws.
FIGURE = "figure:"

_EFFECTS = ("mask", "filter", "mix-blend-mode")
_CONTAINERS = ("g", "svg", "switch", "use")
_LETTERING = ("text", "flowRoot")
_DRAWN = {*_CONTAINERS, *svg_shapes.TAGS, *_LETTERING, "image", "foreignObject"}
_GENERIC_FAMILIES = ("nunito", "sans-serif", "sans", "inherit")


class Resources(Protocol):
    """What a drawing needs from outside its own file."""

    typesetter: Typesetter
    known_shapes: dict[tuple[object, ...], tuple[Node, ...]]

    def picture(self, link: str, linked_from: str) -> Picture: ...
    def icon(self, name: str) -> Picture: ...
    def data_address(self, picture: Picture) -> str: ...


class _Context(NamedTuple):
    properties: svg_style.Properties
    # From the element's own units to the drawing's, which for a face are millimetres.
    matrix: Transform
    depth: int = 0


class Reader:
    def __init__(self, source: Source, resources: Resources, box: Rect) -> None:
        self._source, self._resources, self._box, self._file = source, resources, box, source.place.file
        self._weight = 0
        self._faults: list[Fault] = []
        self._findings: list[Finding] = []
        self._text = TextReader(source, resources.typesetter, self._icon, self._faults)

    def drawing(self, matrix: Transform = Identity) -> Drawing:
        """With a `Slot` for each text and picture that holds a placeholder."""
        return self._finished(grouped(self._element(self._source.root, _Context(svg_style.INITIAL, matrix)), matrix))

    def filled(self, layout: Drawing, value_of: Callable[[str], str]) -> Drawing:
        """What `drawing` gave, with its slots read. All else is shared with the layout."""
        self._include(layout, "")

        def fill(nodes: tuple[Node, ...]) -> Iterator[Node]:
            for node in nodes:
                if isinstance(node, Slot):
                    yield from self._content(_with_values(node.element, value_of), cast(_Context, node.context))
                elif isinstance(node, Group):
                    yield Group(tuple(fill(node.children)), node.matrix, node.clip, node.effect, node.plain_text)
                else:
                    yield node

        return self._finished(tuple(fill(layout.nodes)))

    def _finished(self, nodes: tuple[Node, ...]) -> Drawing:
        faults, findings = tuple(dict.fromkeys(self._faults)), tuple(dict.fromkeys(self._findings))
        return Drawing(nodes, self._box, self._weight, faults=faults, findings=findings)

    def _element(self, element: Element, outer: _Context) -> tuple[Node, ...]:
        if element.tag not in _DRAWN or element.get("display") == "none":
            return ()
        self._weigh(1)
        if element.tag not in svg_shapes.TAGS or "url(" in "".join(
            [*element.attrib.values(), *outer.properties.values()]
        ):
            return self._read(element, outer)
        # Where cards differ in more than their texts and pictures, most shapes still repeat.
        key = (element.tag, *element.items(), self._source.box, *outer.properties.items())
        if (nodes := self._resources.known_shapes.get(key)) is None:
            nodes = self._resources.known_shapes[key] = self._read(element, outer)
        return nodes

    def _read(self, element: Element, outer: _Context) -> tuple[Node, ...]:
        if outer.depth > limits.SVG_DEPTH:
            raise BadValueError(Message("svg.too_deep", file=self._file, limit=limits.SVG_DEPTH))
        own = svg_values.transform(element.get("transform", ""))
        matrix = outer.matrix if own is Identity else outer.matrix.transform(own)
        opacity = svg_values.length(element.get("opacity", "1"))
        if not scale_of(matrix) or opacity <= 0:
            return ()
        context = _Context(svg_style.inherited(element, outer.properties), matrix, outer.depth + 1)
        # A span of a hidden text can be visible.
        if (
            element.tag not in (*_CONTAINERS, *_LETTERING)
            and context.properties.get("visibility", "visible") != "visible"
        ):
            return ()
        effects = {name: value for name in _EFFECTS if (value := element.get(name, "none")) not in ("none", "normal")}
        # Where fill and stroke cannot overlap, opacity is simply that of the paint.
        if element.tag in svg_shapes.TAGS and "none" in (context.properties["fill"], context.properties["stroke"]):
            nodes = self._shape(svg_shapes.outline(element, self._source.box), context, opacity)
        else:
            nodes = (Slot(element, context),) if _holds_placeholder(element) else self._content(element, context)
            effects |= {"opacity": f"{opacity:g}"} if opacity < 1 else {}
        clip = None
        if (link := element.get("clip-path", "none")) != "none" and not (clip := self._plain_clip(link)):
            effects["clip-path"] = link
        if "mix-blend-mode" in effects and nodes:
            raise BadValueError(Message("svg.blend_mode", file=self._file))
        if effects and nodes:
            nodes = (Group(nodes, effect=self._effect(effects, next(iter(effects)), context)[0]),)
        return grouped(nodes, own, clip)

    def _content(self, element: Element, context: _Context) -> tuple[Node, ...]:
        match element.tag:
            case "g":
                return self._children(element, context)
            case "svg" if element is self._source.root:
                return self._children(element, context)
            case "svg":
                return self._viewport(element, element, context)
            case "switch":
                plain = (
                    child for child in element if child.tag != "foreignObject" and not child.get("requiredExtensions")
                )
                return next((self._element(child, context) for child in plain), ())
            case "use":
                return self._use(element, context)
            case "image":
                return self._image(element)
            case "text" | "flowRoot":
                return self._lettering(element, context)
            case "foreignObject":
                raise BadValueError(Message("svg.html", file=self._file))
        return self._shape(svg_shapes.outline(element, self._source.box), context)

    def _children(self, element: Element, context: _Context) -> tuple[Node, ...]:
        return svg_shapes.joined(node for child in element for node in self._element(child, context))

    def _shape(self, outline: Outline | None, context: _Context, opacity: float = 1) -> tuple[Node, ...]:
        if outline is None:
            return ()
        path = svg_shapes.painted(outline, context.properties, opacity, self._source)
        markers = {name: link for name in svg_style.MARKERS if (link := context.properties.get(name, "none")) != "none"}
        links = [
            paint.source.link for paint in (path.fill, path.stroke) if paint and isinstance(paint.source, Reference)
        ]
        if not markers and not links:
            return (Shapes((path,)),)
        is_gradient = links and self._source.target(links[0]).tag in svg_gradients.DEFAULTS
        feature = "marker" if markers else "gradient" if is_gradient else "pattern"
        effect, renamed = self._effect(markers, feature, context, links)

        def linked(paint: Paint | None) -> Paint | None:
            if paint and isinstance(paint.source, Reference):
                return Paint(Reference(renamed(paint.source.link)), paint.opacity)
            return paint

        return (Group((Shapes((path._replace(fill=linked(path.fill), stroke=linked(path.stroke)),)),), effect=effect),)

    def _lettering(self, element: Element, context: _Context) -> tuple[Node, ...]:
        spans = itertools.islice(element.iter(), 1, None)
        styles = [context.properties, *(svg_style.inherited(span, context.properties) for span in spans)]
        for family in dict.fromkeys(style["font-family"] for style in styles if "font-family" in style):
            is_known = self._resources.typesetter.fonts.family_for(family, 0)
            if not is_known and not any(name in family.lower() for name in _GENERIC_FAMILIES):
                self._findings.append(
                    Finding("warning", Place(self._file), Message("svg.font_replaced", family=family))
                )
        try:
            lettered = self._text.read(element, context.properties, scale_of(context.matrix))
        except BadValueError as error:
            # The rest of the face can still be drawn, and checked.
            self._faults.append(Fault(error.message, error.value))
            return ()
        nodes: list[Node] = []
        for paint, group in itertools.groupby(lettered, lambda part: part.paint):
            plain = tuple(part.node for part in group)
            if not paint:
                nodes += plain
                continue
            # Outlined or gradient-filled letters are drawn as the shapes they are.
            outlines = (
                paths.transformed(run.outline(), matrix) for run, matrix in placed(plain) if isinstance(run, Run)
            )
            segments = tuple(segment for outline in outlines for segment in outline.segments)
            shapes = self._shape(Curves(segments) if segments else None, context._replace(properties=dict(paint)))
            nodes.append(Group(shapes, plain_text=plain))
        return tuple(nodes)

    def _use(self, element: Element, context: _Context) -> tuple[Node, ...]:
        target = self._source.target(element.get("href", ""))
        if target.tag in ("symbol", "svg"):
            return self._viewport(
                target, element, context._replace(properties=svg_style.inherited(target, context.properties))
            )
        port = self._port(element, self._source.box)
        shift = Identity.translate(port.x, port.y)
        return grouped(self._element(target, context._replace(matrix=context.matrix.transform(shift))), shift)

    def _viewport(self, content: Element, sized_by: Element, context: _Context) -> tuple[Node, ...]:
        port = self._port(sized_by, self._port(content, self._source.box))
        if port.width <= 0 or port.height <= 0:
            return ()
        view = svg_values.view_box(box) if (box := content.get("viewBox")) else Rect(0, 0, *port.size)
        matrix = svg_values.fitted(view, port, content.get("preserveAspectRatio", ""))
        nodes = grouped(self._children(content, context._replace(matrix=context.matrix.transform(matrix))), matrix)
        return nodes if content.get("overflow") == "visible" else grouped(nodes, Identity, Clip.to(port))

    def _port(self, element: Element, default: Rect) -> Rect:
        whole = self._source.box
        x, y, width, height = (
            svg_values.length(element.get(name, str(fallback)).replace("auto", str(fallback)), extent)
            for name, fallback, extent in zip(
                Rect._fields, (0, 0, *default.size), (*whole.size, *whole.size), strict=True
            )
        )
        return Rect(x, y, width, height)

    def _image(self, element: Element) -> tuple[Node, ...]:
        # An empty cell means that this card has no picture.
        if not (link := element.get("href", "").strip()):
            return ()
        try:
            picture = self._resources.picture(link, self._file)
        except BadValueError as error:
            self._faults.append(Fault(error.message, link))
            return ()
        port = self._port(element, natural_box(picture))
        if port.width <= 0 or port.height <= 0:
            return ()
        return (self._placed(picture, link, port, element.get("preserveAspectRatio", "")),)

    def _icon(self, name: str, port: Rect) -> Node:
        return self._placed(self._resources.icon(name), f"{{{name}}}", port, "")

    def _placed(self, picture: Picture, link: str, port: Rect, preserve_aspect_ratio: str) -> Node:
        box = natural_box(picture)
        if isinstance(picture, Drawing):
            self._include(picture, link)
        content = picture if isinstance(picture, Drawing) else Bitmap(picture, box, link)
        node = Group((content,), svg_values.fitted(box, port, preserve_aspect_ratio))
        return Group((node,), clip=Clip.to(port)) if "slice" in preserve_aspect_ratio else node

    def _include(self, drawing: Drawing, link: str) -> None:
        self._weigh(drawing.weight)
        self._findings += drawing.findings
        # A figure is drawn from the game's own values, and those are to blame for its faults.
        is_file = link and not link.startswith(FIGURE)
        self._faults += [fault._replace(value=link) if is_file else fault for fault in drawing.faults]

    def _plain_clip(self, link: str) -> Clip | None:
        """A clip of one shape, which PDF can do itself."""
        clip = self._source.target(link)
        shape = clip[0] if len(clip) == 1 else clip
        if shape.tag not in svg_shapes.TAGS or clip.get("clipPathUnits") == "objectBoundingBox":
            return None
        if "url(" in clip.get("clip-path", "") + shape.get("clip-path", ""):
            return None
        matrix = svg_values.transform(f"{clip.get('transform', '')} {shape.get('transform', '')}")
        outline = paths.transformed(svg_shapes.outline(shape, self._source.box) or Curves(()), matrix)
        return Clip(outline, "evenodd" in (shape.get("clip-rule"), clip.get("clip-rule")))

    def _effect(
        self, attributes: dict[str, str], feature: str, context: _Context, paints: Sequence[str] = ()
    ) -> tuple[Effect, Callable[[str], str]]:
        renamed, definitions = self._source.definitions([*attributes.values(), *paints], self._embed)
        region = svg_values.bounds(self._box, context.matrix.inverse())
        notice = Finding(
            "warning", Place(self._file), Message("svg.flattened", feature=Message(f"svg.effect.{feature}"))
        )
        pairs = tuple((name, renamed(value)) for name, value in attributes.items())
        return Effect(pairs, definitions, region, notice), renamed

    def _embed(self, link: str) -> str:
        placeholders.need_values(link)
        if isinstance(picture := self._resources.picture(link, self._file), Drawing):
            self._include(picture, link)
        return self._resources.data_address(picture)

    def _weigh(self, elements: int) -> None:
        self._weight += elements
        if self._weight > limits.SVG_ELEMENTS:
            raise BadValueError(Message("svg.too_heavy", file=self._file, limit=limits.SVG_ELEMENTS))


def natural_box(picture: Picture) -> Rect:
    return picture.box if isinstance(picture, Drawing) else Rect(0, 0, picture.width, picture.height)


def _holds_placeholder(element: Element) -> bool:
    return placeholders.MARK in ("".join(element.itertext()) if element.tag in _LETTERING else element.get("href", ""))


def _with_values(element: Element, value_of: Callable[[str], str]) -> Element:
    element = copy.deepcopy(element)
    if "href" in element.attrib:
        element.set("href", placeholders.filled(element.attrib["href"], value_of))
    for part in element.iter():
        part.text = part.text and placeholders.filled(part.text, value_of)
        part.tail = part.tail and placeholders.filled(part.tail, value_of)
    return element
