"""Takes a face apart into what is painted one over the other, and tells each part's colour at a point."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import NamedTuple

from fontTools.misc.transform import Identity, Transform

from generator.core import paths
from generator.core.geometry import Point, Rect
from generator.core.outlines import Die, list_edges
from generator.core.paths import Ellipse, Outline, Paint, Path, Rectangle
from generator.drawing import corners, palette
from generator.drawing.nodes import Bitmap, Clip, Drawing, Group, Node, Run, Shapes, cache_per_drawing, scale_of
from generator.drawing.photos import Photo
from generator.host import backend
from generator.host.pixels import Raster
from generator.svg.values import transform_box

# On a playing card, one of these pixels is about as large as the gap in a letter.
_PHOTO_SAMPLE = 96
# A thinner line, in mm, neither hides a letter nor is a ground for one.
_THICK_LINE = 1
_CARD_MM = 60


class Tone(NamedTuple):
    """Red, green and blue from 0 to 255, and how much of what lies under it is covered."""

    channels: tuple[float, float, float]
    opacity: float


# What only resvg can draw. Nothing is said of a text that lies on it.
UNKNOWN = Tone((math.nan, math.nan, math.nan), 1)


@dataclass(frozen=True, eq=False)
class Frame:
    """What the groups around a node do to it."""

    matrix: Transform = Identity
    # Each with the matrix that leads from the face into its own units.
    clips: tuple[tuple[Clip, Transform], ...] = ()
    opacity: float = 1
    # Outside this part of the face, the clips show nothing.
    bounds: Rect | None = None

    def shows(self, point: Point) -> bool:
        return all(_contains(clip.outline, clip.even_odd, into.transformPoint(point)) for clip, into in self.clips)

    @property
    def is_convex(self) -> bool:
        return all(isinstance(clip.outline, Rectangle | Ellipse) for clip, _ in self.clips)


class Lettering(NamedTuple):
    run: Run
    frame: Frame


@dataclass(frozen=True, eq=False)
class Layer:
    bounds: Rect
    frame: Frame
    # Its tone at a point of the face, whatever its frame does to it.
    probe: Callable[[Point], Tone | None]
    # Whether it has one colour and no dents or holes, so that it covers whatever it covers the corners of.
    is_even: bool = False

    def find_tone(self, point: Point) -> Tone | None:
        (x, y), (left, top, width, height) = point, self.bounds
        is_near = left <= x <= left + width and top <= y <= top + height
        if is_near and (tone := self.probe(point)) and self.frame.shows(point):
            return tone._replace(opacity=tone.opacity * self.frame.opacity)
        return None


_OUTERMOST = Frame()


def list_layers(nodes: tuple[Node, ...], frame: Frame = _OUTERMOST) -> Iterator[Layer | Lettering]:
    """From the lowest to the topmost. A picture is one layer, with any words in it."""
    for node in nodes:
        match node:
            case Run():
                yield Lettering(node, frame)
            case Shapes():
                yield from _list_shape_layers(node, frame)
            case Bitmap():
                yield _make_picture_layer(node, frame)
            case Drawing() if node.name:
                yield _make_picture_layer(node, frame)
            case Drawing():
                yield from list_layers(node.nodes, _enter(frame, Identity, Clip.to(node.box), 1))
            case Group() if node.effect and [name for name, _ in node.effect.attributes] != ["opacity"]:
                yield _make_layer(node.effect.region, frame, frame.matrix.transform(node.matrix), lambda _: UNKNOWN)
            case Group() if not node.plain_text:
                opacity = float(node.effect.attributes[0][1]) if node.effect else 1
                yield from list_layers(node.children, _enter(frame, node.matrix, node.clip, opacity))


def blend(upper: Tone, lower: Tone) -> Tone:
    shining = lower.opacity * (1 - upper.opacity)
    if not shining:
        return upper
    total = upper.opacity + shining
    red, green, blue = (
        (own * upper.opacity + other * shining) / total
        for own, other in zip(upper.channels, lower.channels, strict=True)
    )
    return Tone((red, green, blue), total)


def find_joint_tone(layers: Sequence[Layer], point: Point) -> Tone:
    """Looks down only until a layer covers the rest, so that no photo is decoded in vain."""
    joint = Tone((0, 0, 0), 0)
    for layer in reversed(layers):
        if (tone := layer.find_tone(point)) and (joint := blend(joint, tone)).opacity >= 1:
            break
    return joint


@lru_cache(maxsize=1024)
def _enter(frame: Frame, matrix: Transform, clip: Clip | None, opacity: float) -> Frame:
    inner = frame.matrix.transform(matrix)
    if not clip:
        return replace(frame, matrix=inner, opacity=frame.opacity * opacity)
    bounds = transform_box(paths.measure_bounds(clip.outline), inner) if clip.outline.segments else Rect(0, 0, 0, 0)
    clips = (*frame.clips, (clip, inner.inverse()))
    return Frame(inner, clips, frame.opacity * opacity, bounds.clip(frame.bounds or bounds))


@lru_cache(maxsize=1024)
def _make_picture_layer(picture: Bitmap | Drawing, frame: Frame) -> Layer:
    probe = partial(_probe_photo, picture) if isinstance(picture, Bitmap) else partial(_probe_picture, picture)
    return _make_layer(picture.box, frame, frame.matrix, probe)


def _make_layer(box: Rect, frame: Frame, matrix: Transform, probe: Callable[[Point], Tone | None]) -> Layer:
    """`box` and `probe` are in the units that `matrix` leads from."""
    into, bounds = matrix.inverse(), transform_box(box, matrix)
    return Layer(bounds.clip(frame.bounds or bounds), frame, lambda point: probe(into.transformPoint(point)))


@lru_cache(maxsize=1024)
def _list_shape_layers(shapes: Shapes, frame: Frame) -> list[Layer]:
    layers = []
    for path in (path for path in shapes.paths if len(path.outline.segments) > 1):
        matrix = frame.matrix.transform(path.matrix)
        is_thick = path.stroke and path.line.width * scale_of(matrix) >= _THICK_LINE
        if not scale_of(matrix) or not (path.fill or is_thick):
            continue
        bounds = paths.measure_bounds(path.outline)
        if path.fill:
            is_even = isinstance(path.outline, Rectangle | Ellipse) and frame.is_convex
            layer = _make_layer(bounds, frame, matrix, partial(_probe_fill, path, _convert_paint(path.fill)))
            layers.append(replace(layer, is_even=is_even))
        if path.stroke and is_thick:
            probe = partial(_probe_line, path, _convert_paint(path.stroke))
            layers.append(_make_layer(bounds.grow(path.line.width / 2), frame, matrix, probe))
    return layers


def _convert_paint(paint: Paint) -> Tone:
    return Tone(palette.split_channels(paint.source), paint.opacity) if isinstance(paint.source, str) else UNKNOWN


def _probe_fill(path: Path, tone: Tone, point: Point) -> Tone | None:
    return tone if _contains(path.outline, path.even_odd, point) else None


def _probe_line(path: Path, tone: Tone, point: Point) -> Tone | None:
    edges = _list_drawn_edges(path.outline)
    return tone if edges.cuts and edges.distance(point) <= path.line.width / 2 else None


@lru_cache(maxsize=256)
def _list_drawn_edges(outline: Outline) -> Die:
    lines = (line for part in paths.flatten(outline) for line in list_edges(part)[:-1])
    return Die(tuple(line for line in lines if math.dist(*line) > 1e-9))


def _probe_photo(bitmap: Bitmap, point: Point) -> Tone | None:
    x, y = (point[0] - bitmap.box.x) / bitmap.box.width, (point[1] - bitmap.box.y) / bitmap.box.height
    if not (0 <= x < 1 and 0 <= y < 1):
        return None
    red, green, blue, alpha, *_ = (
        *corners.read_pixel(_sample_photo(bitmap.photo), int(x * _PHOTO_SAMPLE), int(y * _PHOTO_SAMPLE)),
        255,
    )
    return Tone((red, green, blue), alpha / 255)


@lru_cache(maxsize=256)
def _sample_photo(photo: Photo) -> Raster:
    reduction = photo.plan_reduction(_PHOTO_SAMPLE)._replace(width=_PHOTO_SAMPLE, height=_PHOTO_SAMPLE)
    sample = backend.get_pixels().sample_photo(reduction)
    return (
        sample._replace(mode="RGB", data=bytes(grey for grey in sample.data for _ in "RGB"))
        if sample.mode == "L"
        else sample
    )


def _probe_picture(picture: Drawing, point: Point) -> Tone | None:
    layers, zoom = _take_picture_apart(picture)
    return find_joint_tone(layers, (point[0] * zoom, point[1] * zoom))


@cache_per_drawing
def _take_picture_apart(picture: Drawing) -> tuple[list[Layer], float]:
    """Its units are not millimetres, so its layers are scaled by the returned factor, as if it filled a card."""
    zoom = _CARD_MM / max(picture.box.size)
    return [
        layer for layer in list_layers(picture.nodes, Frame(Identity.scale(zoom))) if isinstance(layer, Layer)
    ], zoom


def _contains(outline: Outline, even_odd: bool, point: Point) -> bool:
    x, y = point
    if isinstance(outline, Ellipse):
        return math.hypot((x - outline.centre[0]) / outline.rx, (y - outline.centre[1]) / outline.ry) <= 1
    if isinstance(outline, Rectangle):
        left, top, width, height = outline.box
        across, down = min(x - left, left + width - x), min(y - top, top + height - y)
        if across < outline.rx and down < outline.ry and outline.rx and outline.ry:
            return math.hypot(1 - across / outline.rx, 1 - down / outline.ry) <= 1
        return across >= 0 and down >= 0
    winding = 0
    for bounds, part in _list_parts(outline):
        if bounds.x <= x <= bounds.x + bounds.width and bounds.y <= y <= bounds.y + bounds.height:
            for (x1, y1), (x2, y2) in part:
                if (y1 <= y) != (y2 <= y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
                    winding += 1 if y2 > y1 else -1
    return bool(winding % 2 if even_odd else winding)


@lru_cache(maxsize=1024)
def _list_parts(outline: Outline) -> list[tuple[Rect, tuple[tuple[Point, Point], ...]]]:
    return [(Rect.around_points(part), list_edges(part)) for part in paths.flatten(outline)]
