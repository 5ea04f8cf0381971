"""What a PDF remembers of its pieces, so that a later print can tell which have changed. Any program may resave it."""

import hashlib
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pydantic import ConfigDict, Field, ValidationError

from generator.core import limits
from generator.core.paths import Gradient, Outline, Paint
from generator.drawing.nodes import Bitmap, Drawing, Face, Group, Node, Shapes, cache_per_drawing, group_runs
from generator.folder.profiles import Flip, Ink, Paper, Sides
from generator.folder.schemas import Schema
from generator.writers.pdf.canvas import write_matrix, write_outline

KEY = "SpielpresseManifest"
# Version 1 kept no choices, did not name its game, and left any text that equals a piece's id out of its fingerprint.
VERSION = 2
_STREAM = re.compile(rb"/Type\s*/" + KEY.encode() + rb"[^s]{0,200}stream\r?\n")


class Entry(NamedTuple):
    component: str
    piece: str
    name: str
    copies: int
    front: str
    # Empty for a back that is only a pattern and was not printed.
    back: str


class PrintChoices(Schema):
    """What a print was made with, under the names of `Options`."""

    language: str
    ink: Ink
    variants: tuple[str, ...] = ()
    players: int | None = None
    card_thickness: float | None = None
    # Those of a printer at home.
    sides: Sides | None = None
    paper: Paper | None = None
    margin: float | None = None
    flip: Flip | None = None
    back_offset: tuple[float, float] | None = None
    gap: float | None = None
    cut_guides: bool | None = None
    # The entries count the pieces of one set.
    sets: int | None = None


class Manifest(Schema):
    model_config = ConfigDict(extra="ignore")

    version: int = Field(default=VERSION, le=VERSION)
    entries: list[Entry]
    # Whether nothing was left out, as by --only.
    is_whole: bool = True
    # In a shop's files: the names of all that were written together. Version 1 gives each with a digest.
    files: list[str] | dict[str, str] | None = None
    has_box: bool = False
    has_booklet: bool = False
    # The name of the game's folder, and its title.
    game: tuple[str, str] | None = None
    choices: PrintChoices | None = None
    # The ids of the components whose backs differ from card to card, as answers do.
    with_answers: tuple[str, ...] = ()

    def deflate(self) -> bytes:
        # Without "sets", a print of one set can be read by releases that do not know that key.
        unset = None if self.choices and self.choices.sets else {"choices": {"sets"}}
        return zlib.compress(self.model_dump_json(exclude=unset).encode())

    def alone(self) -> bytes:
        """The manifest without a PDF around it, in a form that `read_manifest` reads."""
        return b"/Type /%s stream\n%s" % (KEY.encode(), self.deflate())


def read_manifest(pdf: bytes) -> Manifest | None:
    if found := _STREAM.search(pdf):
        with suppress(zlib.error, ValidationError):
            rest = pdf[found.end() :]
            return Manifest.model_validate_json(
                rest.partition(b"endstream")[0]
                if rest[:1] == b"{"
                else zlib.decompressobj().decompress(rest, limits.FILE_BYTES)
            )
    return None


def compute_fingerprint(face: Face, unseen: str) -> str:
    """A digest of what the face shows, in rounded numbers. Any text that equals `unseen` is left out.

    That is for an id made from the row's number, which changes when rows move although the card is the same.
    """
    return _hash_text(f"{face.size}{''.join(_describe_nodes(face.drawing.nodes, unseen))}")


def _hash_text(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _describe_nodes(nodes: tuple[Node, ...], unseen: str) -> Iterator[str]:
    for node in group_runs(nodes):
        match node:
            case list([first, *_]):
                look = f"{first.size:.3f}{first.font.key}{first.colour}{first.opacity:.2f}{first.rules}"
                yield from [f"{run.text}|{run.x:.2f} {run.y:.2f} {look}" for run in node if run.text != unseen]
            case Shapes():
                yield _hash_shapes(node)
            case Drawing():
                yield _hash_drawing(node)
            case Bitmap():
                yield node.photo.digest
            case Group():
                effect = node.effect and (node.effect.attributes, node.effect.definitions, node.effect.markup)
                yield f"({write_matrix(node.matrix)}{node.clip and _hash_outline(node.clip.outline)}{effect}"
                yield from _describe_nodes(node.children, unseen)
                yield ")"


@cache_per_drawing
def _hash_drawing(drawing: Drawing) -> str:
    return _hash_text("".join(_describe_nodes(drawing.nodes, "")))


@lru_cache(maxsize=256)
def _hash_outline(outline: Outline) -> str:
    return _hash_text(write_outline(outline))


@lru_cache(maxsize=4096)
def _hash_shapes(shapes: Shapes) -> str:
    return _hash_text(
        "".join(
            f"{write_outline(path.outline)}{write_matrix(path.matrix)}{_describe_paint(path.fill)}{_describe_paint(path.stroke)}"
            f"{path.line.width:.3f}{path.line[1:]}{path.even_odd}{path.stroke_first}"
            for path in shapes.paths
        )
    )


def _describe_paint(paint: Paint | None) -> str:
    if paint and isinstance(source := paint.source, Gradient):
        return f"{source.coordinates}{source.stops}{write_matrix(source.matrix)}{paint.opacity}"
    return str(paint and (str(paint.source), round(paint.opacity, 3)))
