"""What a face is made of. Every writer draws from these, so all formats show the same picture."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, cast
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
    """Paths that are drawn one after another. Equal `Shapes` are converted and stored only once."""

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
    # The underlines, overlines and strike-throughs, each as its distance below the baseline in ems.
    rules: tuple[float, ...] = ()
    # Whether it is raised or lowered, and so smaller than the text that it belongs to.
    is_script: bool = False

    def glyphs(self) -> Iterator[tuple[Glyph, float, float]]:
        """Yield each glyph with its offset from the start of the run, right and down, in the font's units."""
        pen = 0.0
        for glyph in (glyph for word in self.words for glyph in word.glyphs):
            yield glyph, pen + glyph.dx, -glyph.dy
            pen += glyph.advance

    def outline(self, *, of_text: bool = True) -> Curves:
        """Return the letters and rules as curves.

        If `of_text` is false, return only what a PDF cannot hold as text: the rules, and the glyphs that stand for no
        character.
        """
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
    # The link by which the template named the photo.
    link: str = ""
    # The share of the photo that its frame shows. It is 1 if the user has chosen the framing.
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
    # The area outside which nothing of the effect can be seen.
    region: Rect
    # The warning that tells the user that this part is printed as pixels.
    notice: Finding
    # SVG that resvg draws in place of the group's children, for an element that cannot be read into nodes.
    markup: str = ""


class Fault(NamedTuple):
    """Something that cannot be printed as it is meant. `value` is the text or link that causes it, if there is one."""

    message: Message
    value: str = ""


class CellNode(NamedTuple):
    """Stands for a text or picture that holds a placeholder, in a template that is read once for many cards.

    `Reader.fill_cells` replaces it for each card, so a finished face has none.
    """

    # This makes the nodes for one card, given its reader and a function that fills in a text's placeholders.
    read: Callable[[Any, Callable[[str], str]], tuple["Node", ...]]


class Group(NamedTuple):
    children: tuple["Node", ...]
    matrix: Transform = Identity
    clip: Clip | None = None
    effect: RasterEffect | None = None
    # If the children are letters drawn as shapes, for a stroke, a gradient or an emoji, this is the same text as runs.
    plain_text: tuple["Node", ...] = ()


@dataclass(frozen=True, eq=False)
class Drawing:
    """One SVG document, clipped to `box`. The same object stands wherever the picture is used."""

    nodes: tuple["Node", ...]
    box: Rect
    # The number of its elements with all links followed. Limiting it limits the work of any viewer.
    weight: int = field(default=1, repr=False)
    # The file that it was read from, if it is a picture.
    name: str = ""
    is_icon: bool = False
    # The faults and findings of this drawing, including those of the pictures in it.
    faults: tuple[Fault, ...] = ()
    findings: tuple[Finding, ...] = ()
    # Its own texts that print, but perhaps not as they were meant.
    doubts: tuple[Fault, ...] = ()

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
    """Yield each photo and effect at any depth, with the matrix of its content."""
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
    """Yield each node with the matrix of its content. The walk enters groups, but not nested drawings."""
    for node in nodes:
        if isinstance(node, Group):
            inner = _multiply_matrices(matrix, node.matrix)
            yield node, inner
            yield from walk_nodes(node.children, inner)
        else:
            yield node, matrix


@lru_cache(maxsize=4096)
def _multiply_matrices(outer: Transform, inner: Transform) -> Transform:
    """Multiply two matrices. This is cached, since the cards of a deck share most of theirs."""
    return outer.transform(inner)


def group_runs(nodes: tuple[Node, ...]) -> Iterator[Node | list[Run]]:
    """Yield the nodes, but gather neighbouring runs that look alike, such as a paragraph's lines, into a list."""
    for look, neighbours in itertools.groupby(nodes, lambda node: isinstance(node, Run) and _LOOK(node)):
        if look:
            yield cast("list[Run]", list(neighbours))
        else:
            yield from neighbours


def scale_of(matrix: Transform) -> float:
    return 1 if matrix is Identity else math.sqrt(abs(matrix.xx * matrix.yy - matrix.xy * matrix.yx))


def cache_per_drawing(work: Callable[[Drawing], _Result]) -> Callable[[Drawing], _Result]:
    """Cache a function of a drawing, so that a picture that stands on many cards is processed once.

    Unlike `functools.cache`, this drops a result with its drawing, so the studio does not keep every face that it has
    ever shown.
    """
    known: WeakKeyDictionary[Drawing, _Result] = WeakKeyDictionary()

    def look_up(drawing: Drawing) -> _Result:
        if drawing not in known:
            known[drawing] = work(drawing)
        return known[drawing]

    return look_up
