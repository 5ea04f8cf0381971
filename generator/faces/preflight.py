"""A pass for what would go wrong on the press: text too small or near the cut, hairlines, coarse pictures."""

import math
from collections.abc import Iterator
from functools import lru_cache

from fontTools.misc.transform import Identity, Transform

from generator.faces import palette, paths, svg_values
from generator.faces.nodes import (
    Bitmap,
    Drawing,
    Face,
    Fault,
    Group,
    Node,
    Run,
    Shapes,
    per_drawing,
    placed,
    scale_of,
    with_pixels,
)
from generator.geometry import MM_PER_INCH, MM_PER_POINT, Rect
from generator.messages import Message
from generator.outlines import Die, Shape, depth
from generator.problems import Finding
from generator.project.profiles import Preflight

_REVERSED_FROM_LUMINANCE = 0.7
# Rounding in a template must not turn 6 pt into a finding.
_SLACK = 0.01
# A landscape photo keeps more than this in any built-in frame.
_LEAST_SHOWN = 0.55
_SIDE_BEARING = 0.08


def text_faults(face: Face, shape: Shape, die: Die, rules: Preflight) -> Iterator[tuple[bool, Fault]]:
    """Each with whether the text is clipped, which is a misprint under every profile."""
    width, height = face.size
    for run, matrix, picture in _runs(face.drawing, Identity, ""):
        box = _letters(run) if matrix is Identity else svg_values.bounds(_letters(run), matrix)
        left, top, across, down = box
        margin = min(left, top, width - left - across, height - top - down) + _SLACK
        if shape != "rectangle":
            margin = min(depth(corner, shape, face.size) for corner in box.corners) + _SLACK
        elif die.cuts and margin >= 0:
            margin = min(map(die.distance, box.corners)) + _SLACK
        if margin < 0:
            yield True, Fault(Message("text.over_edge", text=run.text), picture or run.text)
        elif margin < rules.safe_margin:
            yield False, Fault(Message("text.near_cut", text=run.text, margin=rules.safe_margin), picture or run.text)
        is_reversed = palette.luminance(run.colour) > _REVERSED_FROM_LUMINANCE
        least = rules.min_reversed_text_pt if is_reversed else rules.min_text_pt
        if (points := run.size * scale_of(matrix) / MM_PER_POINT) < least - _SLACK:
            yield (
                False,
                Fault(Message("text.too_small", text=run.text, points=points, least=least), picture or run.text),
            )


def _runs(drawing: Drawing, outer: Transform, picture: str) -> Iterator[tuple[Run, Transform, str]]:
    for node, matrix in placed(drawing.nodes, outer):
        if isinstance(node, Run):
            if node.text.strip():
                yield node, matrix, picture
        elif isinstance(node, Drawing) and not node.is_plain:
            yield from _runs(node, matrix, picture or node.name)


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
                yield from cut(node.plain_text or node.children, inner, room.clipped(clip))
            elif isinstance(node, Run):
                # What overhangs by less is the space beside a letter.
                box = svg_values.bounds(_letters(node).grown(-min(node.size * _SIDE_BEARING, node.width / 2)), matrix)
                shows = box.x < room.right and box.right > room.x and box.y < room.bottom and box.bottom > room.y
                yield from [node] if shows and (box.x < room.x or box.right > room.right) else []

    return (
        Fault(Message("svg.letters_cut_off", file=name, text=run.text))
        for run in cut(picture.nodes, Identity, picture.box)
    )


def art_faults(face: Face, rules: Preflight) -> Iterator[Fault]:
    width, picture = min(_lines(face.drawing.nodes), default=(math.inf, ""))
    if (points := width / MM_PER_POINT) < rules.min_line_pt - _SLACK:
        yield Fault(Message("line.too_thin", points=points, least=rules.min_line_pt), picture)
    for node, matrix in with_pixels((face.drawing,)):
        if isinstance(node, Bitmap) and (dpi := MM_PER_INCH / scale_of(matrix)) < rules.min_dpi - 1:
            needed = round(node.photo.width * rules.min_dpi / dpi)
            message = Message("picture.too_coarse", name=node.photo.name, dpi=dpi, least=rules.min_dpi, needed=needed)
            yield Fault(message, node.link)


def heavy_crops(face: Face) -> Iterator[Fault]:
    for node, _ in with_pixels((face.drawing,)):
        if isinstance(node, Bitmap) and node.shown < _LEAST_SHOWN:
            yield Fault(Message("picture.cropped", name=node.photo.name, percent=round(node.shown * 100)), node.link)


def flattened_parts(face: Face) -> Iterator[Finding]:
    nodes = (node for node, _ in with_pixels((face.drawing,)))
    return (node.effect.notice for node in nodes if isinstance(node, Group) and node.effect)


def _lines(nodes: tuple[Node, ...]) -> Iterator[tuple[float, str]]:
    """The thinnest line of each part, and the picture that it belongs to."""
    for node, matrix in placed(nodes):
        if isinstance(node, Shapes):
            yield _thinnest_of_shapes(node) * scale_of(matrix), ""
        elif isinstance(node, Drawing):
            width, picture = _thinnest_of_drawing(node)
            yield width * scale_of(matrix), node.name or picture


@per_drawing
def _thinnest_of_drawing(drawing: Drawing) -> tuple[float, str]:
    return min(_lines(drawing.nodes), default=(math.inf, ""))


@lru_cache(maxsize=256)
def _thinnest_of_shapes(shapes: Shapes) -> float:
    return min((path.line.width * scale_of(path.matrix) for path in shapes.paths if path.stroke), default=math.inf)
