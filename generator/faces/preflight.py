"""A pass for what would go wrong on the press: text too small or near the cut, hairlines, coarse pictures."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from fontTools.misc.transform import Identity, Transform

from generator.core import paths
from generator.core.geometry import MM_PER_INCH, MM_PER_POINT, Rect, Size
from generator.core.messages import Message
from generator.core.outlines import Die, Shape, depth
from generator.core.problems import Finding, Level
from generator.drawing import palette
from generator.drawing.nodes import (
    Bitmap,
    Drawing,
    Face,
    Fault,
    Group,
    Node,
    Run,
    Shapes,
    cache_per_drawing,
    find_photos_and_effects,
    scale_of,
    walk_nodes,
)
from generator.folder.profiles import Preflight
from generator.svg import values as svg_values

_REVERSED_FROM_LUMINANCE = 0.7
# Rounding in a template must not turn 6 pt into a finding.
_SLACK = 0.01
# A landscape photo keeps more than this in any built-in frame.
_LEAST_SHOWN = 0.55
_SIDE_BEARING = 0.08
# In mm: about the room of a logo on a card's back, and of the cover on a lid.
_FULL_LOGO, _FULL_COVER = Size(60, 40), Size(190, 120)


@dataclass(frozen=True)
class Miniatures:
    """The pictures that packaging reduces to the room that it has: logos and the cover by their files, and all icons.

    Their size there is not the user's to change, so their lines and letters are judged at their full size.
    """

    logos: tuple[str, ...]
    cover: str

    def find_enlargement(self, picture: Drawing, matrix: Transform) -> float:
        """How many times larger its full size is than this print of it. 1 for any other picture."""
        if picture.name in self.logos:
            full = _FULL_LOGO
        elif picture.name == self.cover or picture.is_icon:
            full = _FULL_COVER
        else:
            return 1
        scale = min(full.width / picture.box.width, full.height / picture.box.height)
        return max(1, scale / (scale_of(matrix) or scale))


class _Picture(NamedTuple):
    """The outermost one that a text stands in."""

    name: str = ""
    enlargement: float = 1
    # Its frame shows only a part of it, so where a text lies says nothing about the cut.
    is_cropped: bool = False


def text_faults(
    face: Face, shape: Shape, die: Die, rules: Preflight, miniatures: Miniatures | None
) -> Iterator[tuple[Level, Fault]]:
    for run, matrix, picture in _runs(face.drawing, Identity, _Picture(), miniatures):
        source = picture.name or run.text
        margin = math.inf if picture.is_cropped else _measure_margin(run, matrix, face.size, shape, die)
        if margin < 0:
            # Clipped text is a misprint under every profile.
            yield "error", Fault(Message("text.over_edge", text=run.text), source)
        elif margin < rules.safe_margin:
            yield rules.level, Fault(Message("text.near_cut", text=run.text, margin=rules.safe_margin), source)
        is_reversed = palette.luminance(run.colour) > _REVERSED_FROM_LUMINANCE
        least = rules.min_reversed_text_pt if is_reversed else rules.min_text_pt
        if (points := run.size * scale_of(matrix) / MM_PER_POINT) < least - _SLACK:
            level = rules.level if points * picture.enlargement < least - _SLACK else "warning"
            yield level, Fault(Message("text.too_small", text=run.text, points=points, least=least), source)


def _measure_margin(run: Run, matrix: Transform, size: Size, shape: Shape, die: Die) -> float:
    """From its letters to the nearest cut; negative beyond it."""
    box = _letters(run) if matrix is Identity else svg_values.bounds(_letters(run), matrix)
    if shape != "rectangle":
        return min(depth(corner, shape, size) for corner in box.corners) + _SLACK
    left, top, across, down = box
    margin = min(left, top, size.width - left - across, size.height - top - down) + _SLACK
    return min(map(die.distance, box.corners)) + _SLACK if die.cuts and margin >= 0 else margin


def _runs(
    drawing: Drawing, outer: Transform, picture: _Picture, miniatures: Miniatures | None
) -> Iterator[tuple[Run, Transform, _Picture]]:
    for node, matrix in walk_nodes(drawing.nodes, outer):
        if isinstance(node, Run):
            if node.text.strip():
                yield node, matrix, picture
        elif isinstance(node, Drawing) and not node.is_plain:
            inner = picture if picture.name else _Picture(node.name)
            if miniatures and node.name and not picture.name:
                inner = _Picture(node.name, miniatures.find_enlargement(node, matrix), node.name == miniatures.cover)
            yield from _runs(node, matrix, inner, miniatures)


def _letters(run: Run) -> Rect:
    above, below = run.size * run.font.cap_height, run.size * run.font.descent
    return Rect(run.x, run.y - above, run.width, above + below)


def letters_cut_off(picture: Drawing, name: str) -> Iterator[Fault]:
    """A logo's text is set in another font than its maker's, and may then be wider than its frame or its clip."""

    def cut(nodes: tuple[Node, ...], matrix: Transform, room: Rect) -> Iterator[Run]:
        for node in nodes:
            if isinstance(node, Group):
                inner = matrix.transform(node.matrix)
                clip = (
                    svg_values.bounds(paths.bounds(node.clip.outline), inner)
                    if node.clip and node.clip.outline.segments
                    else room
                )
                yield from cut(node.plain_text or node.children, inner, room.clip(clip))
            elif isinstance(node, Run):
                # What overhangs by less is the space beside a letter.
                box = svg_values.bounds(_letters(node).grow(-min(node.size * _SIDE_BEARING, node.width / 2)), matrix)
                shows = box.x < room.right and box.right > room.x and box.y < room.bottom and box.bottom > room.y
                yield from [node] if shows and (box.x < room.x or box.right > room.right) else []

    return (
        Fault(Message("svg.letters_cut_off", file=name, text=run.text))
        for run in cut(picture.nodes, Identity, picture.box)
    )


def art_faults(face: Face, rules: Preflight, miniatures: Miniatures | None) -> Iterator[Fault]:
    least = (rules.min_line_pt - _SLACK) * MM_PER_POINT
    lines = _lines(face.drawing.nodes, miniatures)
    if thin := [(width, picture) for width, picture, enlargement in lines if width * enlargement < least]:
        width, picture = min(thin)
        yield Fault(Message("line.too_thin", points=width / MM_PER_POINT, least=rules.min_line_pt), picture)
    for node, matrix in find_photos_and_effects((face.drawing,)):
        if isinstance(node, Bitmap) and (dpi := MM_PER_INCH / scale_of(matrix)) < rules.min_dpi - 1:
            needed = round(node.photo.width * rules.min_dpi / dpi)
            message = Message("picture.too_coarse", name=node.photo.name, dpi=dpi, least=rules.min_dpi, needed=needed)
            yield Fault(message, node.link)


def heavy_crops(face: Face) -> Iterator[Fault]:
    for node, _ in find_photos_and_effects((face.drawing,)):
        if isinstance(node, Bitmap) and node.shown < _LEAST_SHOWN:
            yield Fault(Message("picture.cropped", name=node.photo.name, percent=round(node.shown * 100)), node.link)


def report_flattened_parts(face: Face) -> Iterator[Finding]:
    nodes = (node for node, _ in find_photos_and_effects((face.drawing,)))
    return (node.effect.notice for node in nodes if isinstance(node, Group) and node.effect)


def _lines(nodes: tuple[Node, ...], miniatures: Miniatures | None = None) -> Iterator[tuple[float, str, float]]:
    """The thinnest line of each part, the picture that it belongs to, and that picture's enlargement."""
    for node, matrix in walk_nodes(nodes):
        if isinstance(node, Shapes):
            yield _thinnest_of_shapes(node) * scale_of(matrix), "", 1
        elif isinstance(node, Drawing):
            width, picture = _thinnest_of_drawing(node)
            enlargement = miniatures.find_enlargement(node, matrix) if miniatures and node.name else 1
            yield width * scale_of(matrix), node.name or picture, enlargement


@cache_per_drawing
def _thinnest_of_drawing(drawing: Drawing) -> tuple[float, str]:
    return min((line[:2] for line in _lines(drawing.nodes)), default=(math.inf, ""))


@lru_cache(maxsize=256)
def _thinnest_of_shapes(shapes: Shapes) -> float:
    return min((path.line.width * scale_of(path.matrix) for path in shapes.paths if path.stroke), default=math.inf)
