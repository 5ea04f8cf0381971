"""Places pictures in a drawing, and adds their element counts, faults and findings to the drawing's own."""

from typing import Protocol
from xml.etree.ElementTree import Element

from generator.core import limits
from generator.core.geometry import Rect
from generator.core.messages import Message
from generator.core.problems import BadValueError, Finding
from generator.drawing.framing import split_link
from generator.drawing.nodes import Bitmap, Clip, Drawing, Fault, Group, Node, scale_of
from generator.drawing.photos import Photo
from generator.drawing.strokes import widen_thin_lines
from generator.svg import finished_art, mirroring
from generator.svg import shapes as svg_shapes
from generator.svg import values as svg_values
from generator.templating import placeholders

Picture = Drawing | Photo
# A link that starts with this names a picture that the game draws.
FIGURE = "figure:"
# An icon's lines are widened to what the profiles "home" and "shop" ask for, but to at most this share of its side.
_LEAST_LINE_PT, _WIDEST_ICON_LINE = 0.25, 1 / 30


class PictureSource(Protocol):
    def picture(self, link: str, linked_from: str) -> Picture: ...
    def icon(self, name: str) -> Picture: ...
    def make_data_url(self, picture: Picture) -> str: ...


class Inclusions:
    def __init__(self, file: str, resources: PictureSource) -> None:
        self._file, self._resources = file, resources
        self._weight = 0
        self.faults: list[Fault] = []
        self.findings: list[Finding] = []

    def make_drawing(self, nodes: tuple[Node, ...], box: Rect) -> Drawing:
        faults, findings = tuple(dict.fromkeys(self.faults)), tuple(dict.fromkeys(self.findings))
        return Drawing(nodes, box, self._weight, faults=faults, findings=findings)

    def place_image(self, element: Element, viewport: Rect, link: str) -> tuple[Node, ...]:
        # An empty cell means that this card has no picture.
        if not (link := link.strip()):
            return ()
        try:
            picture = self._resources.picture(link, self._file)
        except BadValueError as error:
            self.faults.append(Fault(error.message, link))
            return ()
        port = svg_shapes.read_port(element, _get_natural_box(picture), viewport)
        if port.width <= 0 or port.height <= 0:
            return ()
        fit = element.get("preserveAspectRatio", "")
        place = self._place_finished_art if element.get("data-art") == "finished" else self._place_picture
        node, sides = place(picture, link, port, fit), element.get("data-bleed", "").split()
        return mirroring.continue_past_edges(node, port, sides) if sides else (node,)

    def _place_finished_art(self, picture: Picture, link: str, port: Rect, fit: str) -> Node:
        """A picture with its own focus or zoom stays as the user has framed it."""
        art, framing = _get_natural_box(picture).size, split_link(link)[1]
        is_turned = not framing and finished_art.needs_turning(art, port.size)
        frame = Rect(0, 0, *port.size.rotate()) if is_turned else port
        if not framing or framing.zoom:
            picture = finished_art.fill_corners(picture, art, frame.size, is_framed=bool(framing))
        node = self._place_picture(picture, link, frame, fit)
        return Group((node,), finished_art.turn_into(port)) if is_turned else node

    def place_icon(self, name: str, port: Rect, point: float) -> Node:
        """Any picture can be an icon in a text, so lines that would be too thin to print are widened.

        `point` is a typographic point in the units of `port`.
        """
        if isinstance(picture := self._resources.icon(name), Drawing):
            share = min(_LEAST_LINE_PT * point / port.width, _WIDEST_ICON_LINE)
            picture = widen_thin_lines(picture, share * max(picture.box.size))
        return self._place_picture(picture, f"{{{name}}}", port, "")

    def _place_picture(self, picture: Picture, link: str, port: Rect, preserve_aspect_ratio: str) -> Node:
        box = _get_natural_box(picture)
        if isinstance(picture, Drawing):
            self.include(picture, link)
        fills, framing = "slice" in preserve_aspect_ratio, split_link(link)[1]
        matrix = (
            svg_values.fit_to_framing(box, port, framing, fills=fills)
            if framing
            else svg_values.fit_box(box, port, preserve_aspect_ratio)
        )
        shown = 1 if framing else min(1, port.width * port.height / (box.width * box.height * scale_of(matrix) ** 2))
        node = Group((picture if isinstance(picture, Drawing) else Bitmap(picture, box, link, shown),), matrix)
        return Group((node,), clip=Clip.to(port)) if fills or framing else node

    def include(self, drawing: Drawing, link: str) -> None:
        self.count_elements(drawing.weight)
        self.findings += drawing.findings
        # A file's faults are traced to its link. A figure's faults keep the game's values that caused them.
        is_file = link and not link.startswith(FIGURE)
        self.faults += [fault._replace(value=link) if is_file else fault for fault in drawing.faults]

    def embed(self, link: str) -> str:
        placeholders.need_values(link)
        if isinstance(picture := self._resources.picture(link, self._file), Drawing):
            self.include(picture, link)
        return self._resources.make_data_url(picture)

    def count_elements(self, elements: int) -> None:
        self._weight += elements
        if self._weight > limits.SVG_ELEMENTS:
            raise BadValueError(Message("svg.too_heavy", file=self._file, limit=limits.SVG_ELEMENTS))


def _get_natural_box(picture: Picture) -> Rect:
    return picture.box if isinstance(picture, Drawing) else Rect(0, 0, picture.width, picture.height)
