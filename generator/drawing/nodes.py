"""What a face is made of. Every writer draws from these, so all formats show the same picture."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from fontTools.misc.transform import Identity, Transform

from generator.core.geometry import Rect, Size
from generator.core.messages import Message
from generator.core.paths import Curves, Outline, Path, Rectangle, transform_outline
from generator.core.problems import Finding
from generator.drawing.photos import Photo
from generator.text.fonts import EM, Font, Glyph, Shaped

_RULE_EMS = 0.06
_LOOK = attrgetter("font", "size", "colour", "opacity", "rules")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Shapes:
    """Neighbouring paths. Equal ones are converted and stored once."""

    paths: tuple[Path, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.paths)


class Run(NamedTuple):
    """Text in one font on one baseline. `words` go from left to right."""

    text: str
    x: float
    y: float
    width: float
    font: Font
    size: float
    words: tuple[Shaped, ...]
    colour: str
    opacity: float = 1
    # How far under the baseline each line through or under it lies, in ems.
    rules: tuple[float, ...] = ()

    def glyphs(self) -> Iterator[tuple[Glyph, float, float]]:
        """Each with its place from the start, right and down, in the font's units."""
        pen = 0.0
        for glyph in (glyph for word in self.words for glyph in word.glyphs):
            yield glyph, pen + glyph.dx, -glyph.dy
            pen += glyph.advance

    def outline(self, *, of_text: bool = True) -> Curves:
        """Without `of_text`, only what is no text to a PDF: the rules, and glyphs that stand for no character."""
        place = Identity.translate(self.x, self.y).scale(self.size / EM)
        parts = [
            transform_outline(self.font.outline(glyph.id), place.translate(x, y))
            for glyph, x, y in self.glyphs()
            if of_text or not glyph.text
        ]
        parts += [
            Rectangle(Rect(self.x, self.y + depth * self.size, self.width, _RULE_EMS * self.size))
            for depth in self.rules
        ]
        return Curves(tuple(segment for part in parts for segment in part.segments))


class Bitmap(NamedTuple):
    photo: Photo
    box: Rect
    # How the template named it.
    link: str = ""
    # The share that its frame leaves, unless someone has chosen what shows.
    shown: float = 1


class Clip(NamedTuple):
    outline: Outline
    even_odd: bool = False

    @classmethod
    def to(cls, box: Rect) -> "Clip":
        return cls(Rectangle(box))


class RasterEffect(NamedTuple):
    """What only resvg can draw, such as a mask. Its attributes and definitions stay SVG, as resvg takes them."""

    attributes: tuple[tuple[str, str], ...]
    definitions: tuple[str, ...]
    # All that could show.
    region: Rect
    # What to tell the user.
    notice: Finding
    # What resvg draws whole, in place of children.
    markup: str = ""


class Fault(NamedTuple):
    """Something that cannot be printed. `value` is the text or link that is to blame, if there is one."""

    message: Message
    value: str = ""


@dataclass(frozen=True, eq=False)
class CellNode:
    """Where a template shows a cell. A face has none: each is read for every card, and all around it only once."""

    # Takes the reader of one card, and what fills the placeholders in a text.
    read: Callable[[Any, Callable[[str], str]], tuple["Node", ...]]


class Group(NamedTuple):
    children: tuple["Node", ...]
    matrix: Transform = Identity
    clip: Clip | None = None
    effect: RasterEffect | None = None
    # If the children are outlined or gradient-filled letters: the same as plain text.
    plain_text: tuple["Node", ...] = ()


@dataclass(frozen=True, eq=False)
class Drawing:
    """One SVG document, clipped to `box`. The same object stands wherever the picture is used."""

    nodes: tuple["Node", ...]
    box: Rect
    # Its elements with all links followed, which bounds the work of any viewer.
    weight: int = field(default=1, repr=False)
    # The file that it was read from, if it is a picture.
    name: str = ""
    is_icon: bool = False
    # Its own and those of the pictures in it.
    faults: tuple[Fault, ...] = ()
    findings: tuple[Finding, ...] = ()

    @cached_property
    def has_pixels(self) -> bool:
        """Whether it holds a photo or an effect. Passes that look for those skip all other drawings."""
        return _has_pixels(self.nodes)

    @cached_property
    def is_plain(self) -> bool:
        """Whether it holds nothing but shapes."""
        return all(map(is_plain, self.nodes))


Node = Shapes | Run | Bitmap | Group | Drawing | CellNode


@dataclass(frozen=True, eq=False)
class Face:
    """A drawing in millimetres, with the trim's top-left corner at (0, 0)."""

    drawing: Drawing
    size: Size


def _has_pixels(nodes: tuple[Node, ...]) -> bool:
    return any(_holds_pixels(node) for node in nodes if type(node) in (Group, Drawing, Bitmap))


def _holds_pixels(node: Node) -> bool:
    if isinstance(node, Group):
        return bool(node.effect) or _has_pixels(node.children)
    return node.has_pixels if isinstance(node, Drawing) else isinstance(node, Bitmap)


def find_photos_and_effects(
    nodes: tuple[Node, ...], matrix: Transform = Identity
) -> Iterator[tuple[Bitmap | Group, Transform]]:
    """Each photo and effect at any depth, with the matrix of its content."""
    for node in filter(_holds_pixels, nodes):
        inner = matrix.transform(node.matrix) if isinstance(node, Group) else matrix
        if isinstance(node, Bitmap) or (isinstance(node, Group) and node.effect):
            yield node, inner
        if isinstance(node, Group | Drawing):
            yield from find_photos_and_effects(node.children if isinstance(node, Group) else node.nodes, inner)


def is_plain(node: Node) -> bool:
    if isinstance(node, Drawing):
        return node.is_plain
    return isinstance(node, Shapes) or (
        isinstance(node, Group) and not node.effect and all(map(is_plain, node.children))
    )


def walk_nodes(nodes: tuple[Node, ...], matrix: Transform = Identity) -> Iterator[tuple[Node, Transform]]:
    """Each node with the matrix of its content. It enters groups, but no drawings."""
    for node in nodes:
        if isinstance(node, Group):
            inner = _product(matrix, node.matrix)
            yield node, inner
            yield from walk_nodes(node.children, inner)
        else:
            yield node, matrix


@lru_cache(maxsize=4096)
def _product(outer: Transform, inner: Transform) -> Transform:
    """The cards of a deck share most of their matrices."""
    return outer.transform(inner)


def group_runs(nodes: tuple[Node, ...]) -> Iterator[Node | list[Run]]:
    """The nodes, with neighbouring runs that look alike, such as a paragraph's lines, as one list."""
    block: list[Run] = []
    for node in nodes:
        if block and not (isinstance(node, Run) and _LOOK(node) == _LOOK(block[0])):
            yield block
            block = []
        if isinstance(node, Run):
            block.append(node)
        else:
            yield node
    if block:
        yield block


def scale_of(matrix: Transform) -> float:
    return 1 if matrix is Identity else math.sqrt(abs(matrix.xx * matrix.yy - matrix.xy * matrix.yx))


def cache_per_drawing(work: Callable[[Drawing], _Result]) -> Callable[[Drawing], _Result]:
    """For a pass: a picture that stands on many cards is gone through once."""
    known: WeakKeyDictionary[Drawing, _Result] = WeakKeyDictionary()

    def look_up(drawing: Drawing) -> _Result:
        if drawing not in known:
            known[drawing] = work(drawing)
        return known[drawing]

    return look_up
