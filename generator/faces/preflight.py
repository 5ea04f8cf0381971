"""Finds what would print badly: text that is too small or near the cut, hairlines, and coarse pictures."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from fontTools.misc.transform import Identity, Transform

from generator.core import paths
from generator.core.geometry import MM_PER_INCH, MM_PER_POINT, Rect, Size
from generator.core.messages import Message
from generator.core.outlines import Die, Shape, measure_depth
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
from generator.text.words import SCRIPT_SCALE

_REVERSED_FROM_LUMINANCE = 0.7
# Rounding in a template must not turn 6 pt into a finding.
_SLACK = 0.01
# A photo of which less than this share shows is reported. A landscape photo keeps more in any built-in frame.
_LEAST_SHOWN = 0.55
_SIDE_BEARING = 0.08
# These are roughly the sizes, in mm, of a logo on a card's back and of the cover on a lid.
_FULL_LOGO, _FULL_COVER = Size(60, 40), Size(190, 120)


class Miniatures(NamedTuple):
    """The pictures that packaging reduces to the room that it has: logos and the cover by their files, and all icons.

    Their size there is not the user's to change, so their lines and letters are judged at their full size.
    """

    logos: tuple[str, ...]
    cover: str

    def find_enlargement(self, picture: Drawing, matrix: Transform) -> float:
        """Return how many times larger the picture's full size is than this print, or 1 if it is no miniature."""
        if picture.name in self.logos:
            full = _FULL_LOGO
        elif picture.name == self.cover or picture.is_icon:
            full = _FULL_COVER
        else:
            return 1
        scale = min(full.width / picture.box.width, full.height / picture.box.height)
        return max(1, scale / (scale_of(matrix) or scale))


class _Picture(NamedTuple):
    """The outermost picture that a text stands in."""

    name: str = ""
    enlargement: float = 1
    # Whether its frame shows only a part of it, in which case a text's position says nothing about the cut.
    is_cropped: bool = False


def find_text_faults(
    face: Face, shape: Shape, die: Die, rules: Preflight, miniatures: Miniatures | None
) -> Iterator[tuple[Level, Fault]]:
    yield from (("warning", doubt) for doubt in face.drawing.doubts)
    for run, matrix, picture in _find_runs(face.drawing, Identity, _Picture(), miniatures):
        source = picture.name or run.text
        margin = math.inf if picture.is_cropped else _measure_margin(run, matrix, face.size, shape, die)
        if margin < 0:
            # Clipped text is a misprint under every profile.
            yield "error", Fault(Message("text.over_edge", text=run.text), source)
        elif margin < rules.safe_margin:
            yield rules.level, Fault(Message("text.near_cut", text=run.text, margin=rules.safe_margin), source)
        is_reversed = palette.compute_luminance(run.colour) > _REVERSED_FROM_LUMINANCE
        least = rules.min_reversed_text_pt if is_reversed else rules.min_text_pt
        size = run.size / SCRIPT_SCALE if run.is_script else run.size
        if (points := size * scale_of(matrix) / MM_PER_POINT) < least - _SLACK:
            level = rules.level if points * picture.enlargement < least - _SLACK else "warning"
            yield level, Fault(Message("text.too_small", text=run.text, points=points, least=least), source)


def _measure_margin(run: Run, matrix: Transform, size: Size, shape: Shape, die: Die) -> float:
    """Measure the distance from a run's letters to the nearest cut. It is negative if they cross the cut."""
    letters = _measure_letters(run)
    if shape != "rectangle":
        # The upright box around turned letters would reach over a round edge that they keep clear of.
        return min(measure_depth(corner, shape, size) for corner in matrix.transformPoints(letters.corners)) + _SLACK
    box = letters if matrix is Identity else svg_values.transform_box(letters, matrix)
    left, top, across, down = box
    margin = min(left, top, size.width - left - across, size.height - top - down) + _SLACK
    return min(map(die.distance, box.corners)) + _SLACK if die.cuts and margin >= 0 else margin


def _find_runs(
    drawing: Drawing, outer: Transform, picture: _Picture, miniatures: Miniatures | None
) -> Iterator[tuple[Run, Transform, _Picture]]:
    for node, matrix in walk_nodes(drawing.nodes, outer):
        if isinstance(node, Run):
            if node.text.strip():
                yield node, matrix, picture
        elif isinstance(node, Group) and node.plain_text:
            yield from _find_runs(Drawing(node.plain_text, drawing.box), matrix, picture, miniatures)
        elif isinstance(node, Drawing) and not node.is_plain:
            inner = picture if picture.name else _Picture(node.name)
            if miniatures and node.name and not picture.name:
                inner = _Picture(node.name, miniatures.find_enlargement(node, matrix), node.name == miniatures.cover)
            yield from _find_runs(node, matrix, inner, miniatures)


def _measure_letters(run: Run) -> Rect:
    above, below = run.size * run.font.cap_height, run.size * run.font.descent
    return Rect(run.x, run.y - above, run.width, above + below)


def find_cut_off_letters(picture: Drawing, name: str) -> Iterator[Fault]:
    """Find text that a picture's own frame or clip cuts off.

    This happens when a logo's text is set in a wider font than its maker used.
    """

    def cut(nodes: tuple[Node, ...], matrix: Transform, room: Rect) -> Iterator[Run]:
        for node in nodes:
            if isinstance(node, Group):
                inner = matrix.transform(node.matrix)
                clip = (
                    svg_values.transform_box(paths.measure_bounds(node.clip.outline), inner)
                    if node.clip and node.clip.outline.segments
                    else room
                )
                yield from cut(node.plain_text or node.children, inner, room.clip(clip))
            elif isinstance(node, Run):
                # The box is shrunk by the blank space beside a letter, which may overhang without harm.
                box = svg_values.transform_box(
                    _measure_letters(node).grow(-min(node.size * _SIDE_BEARING, node.width / 2)), matrix
                )
                shows = box.x < room.right and box.right > room.x and box.y < room.bottom and box.bottom > room.y
                yield from [node] if shows and (box.x < room.x or box.right > room.right) else []

    return (
        Fault(Message("svg.letters_cut_off", file=name, text=run.text))
        for run in cut(picture.nodes, Identity, picture.box)
    )


def find_art_faults(face: Face, rules: Preflight, miniatures: Miniatures | None) -> Iterator[Fault]:
    least = (rules.min_line_pt - _SLACK) * MM_PER_POINT
    lines = _find_thinnest_lines(face.drawing.nodes, miniatures)
    if thin := [(width, picture) for width, picture, enlargement in lines if width * enlargement < least]:
        width, picture = min(thin)
        yield Fault(Message("line.too_thin", points=width / MM_PER_POINT, least=rules.min_line_pt), picture)
    for node, matrix in find_photos_and_effects((face.drawing,)):
        if isinstance(node, Bitmap) and (dpi := MM_PER_INCH / scale_of(matrix)) < rules.min_dpi - 1:
            needed = round(node.photo.width * rules.min_dpi / dpi)
            message = Message("picture.too_coarse", name=node.photo.name, dpi=dpi, least=rules.min_dpi, needed=needed)
            yield Fault(message, node.link)


def find_heavy_crops(face: Face) -> Iterator[Fault]:
    for node, _ in find_photos_and_effects((face.drawing,)):
        if isinstance(node, Bitmap) and node.shown < _LEAST_SHOWN:
            yield Fault(Message("picture.cropped", name=node.photo.name, percent=round(node.shown * 100)), node.link)


def report_flattened_parts(face: Face) -> Iterator[Finding]:
    nodes = (node for node, _ in find_photos_and_effects((face.drawing,)))
    return (node.effect.notice for node in nodes if isinstance(node, Group) and node.effect)


def _find_thinnest_lines(
    nodes: tuple[Node, ...], miniatures: Miniatures | None = None
) -> Iterator[tuple[float, str, float]]:
    """Yield the width of each part's thinnest line, the picture that it is in, and that picture's enlargement."""
    for node, matrix in walk_nodes(nodes):
        if isinstance(node, Shapes):
            yield _find_thinnest_in_shapes(node) * scale_of(matrix), "", 1
        elif isinstance(node, Drawing):
            width, picture = _find_thinnest_in_drawing(node)
            enlargement = miniatures.find_enlargement(node, matrix) if miniatures and node.name else 1
            yield width * scale_of(matrix), node.name or picture, enlargement


@cache_per_drawing
def _find_thinnest_in_drawing(drawing: Drawing) -> tuple[float, str]:
    return min((line[:2] for line in _find_thinnest_lines(drawing.nodes)), default=(math.inf, ""))


@lru_cache(maxsize=256)
def _find_thinnest_in_shapes(shapes: Shapes) -> float:
    return min((path.line.width * scale_of(path.matrix) for path in shapes.paths if path.stroke), default=math.inf)
