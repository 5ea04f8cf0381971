"""What a PDF remembers of its pieces, so that a later print can tell which have changed. Any program may resave it."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from generator.faces.nodes import Bitmap, Drawing, Face, Group, Node, Shapes, blocks, per_drawing
from generator.faces.paths import Gradient, Outline, Paint
from generator.project import limits
from generator.writers.pdf_canvas import matrix_operator, outline_operators

KEY = "SpielpresseManifest"
# For a later release to read it by.
_VERSION = 1
_STREAM = re.compile(rb"/Type\s*/" + KEY.encode() + rb"[^s]{0,200}stream\r?\n")


class Entry(NamedTuple):
    component: str
    piece: str
    name: str
    copies: int
    front: str
    # Empty if the print had no backs.
    back: str


class Manifest(NamedTuple):
    entries: list[Entry]
    # Whether nothing was left out, as by --only.
    is_whole: bool = True
    # In an order sheet: the digest of each file that was written with it.
    files: dict[str, str] | None = None
    has_box: bool = False
    has_booklet: bool = False

    def deflated(self) -> bytes:
        return zlib.compress(json.dumps({"version": _VERSION, **self._asdict()}, separators=(",", ":")).encode())

    def alone(self) -> bytes:
        """Without a PDF around it, in a form that `found_in` reads."""
        return b"/Type /%s stream\n%s" % (KEY.encode(), self.deflated())


def found_in(pdf: bytes) -> Manifest | None:
    if found := _STREAM.search(pdf):
        with suppress(zlib.error, ValueError, TypeError, KeyError, RecursionError):
            rest = pdf[found.end() :]
            data = json.loads(
                rest.partition(b"endstream")[0]
                if rest[:1] == b"{"
                else zlib.decompressobj().decompress(rest, limits.FILE_BYTES)
            )
            entries = [Entry(str(a), str(b), str(c), int(d), str(e), str(f)) for a, b, c, d, e, f in data["entries"]]
            return Manifest(
                entries,
                bool(data["is_whole"]),
                data["files"] and dict(data["files"]),
                bool(data["has_box"]),
                bool(data["has_booklet"]),
            )
    return None


def fingerprint(face: Face, unseen: str) -> str:
    """Of what it shows, in rounded numbers, but for the text `unseen`: an id by row number shifts with the rows."""
    return _digest(f"{face.size}{''.join(_parts(face.drawing.nodes, unseen))}")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _parts(nodes: tuple[Node, ...], unseen: str) -> Iterator[str]:
    for node in blocks(nodes):
        match node:
            case list([first, *_]):
                look = f"{first.size:.3f}{first.font.key}{first.colour}{first.opacity:.2f}{first.rules}"
                yield from [f"{run.text}|{run.x:.2f} {run.y:.2f} {look}" for run in node if run.text != unseen]
            case Shapes():
                yield _of_shapes(node)
            case Drawing():
                yield _of_drawing(node)
            case Bitmap():
                yield node.photo.digest
            case Group():
                effect = node.effect and (node.effect.attributes, node.effect.definitions, node.effect.markup)
                yield f"({matrix_operator(node.matrix)}{node.clip and _of_outline(node.clip.outline)}{effect}"
                yield from _parts(node.children, unseen)
                yield ")"


@per_drawing
def _of_drawing(drawing: Drawing) -> str:
    return _digest("".join(_parts(drawing.nodes, "")))


@lru_cache(maxsize=256)
def _of_outline(outline: Outline) -> str:
    return _digest(outline_operators(outline))


@lru_cache(maxsize=4096)
def _of_shapes(shapes: Shapes) -> str:
    return _digest(
        "".join(
            f"{outline_operators(path.outline)}{matrix_operator(path.matrix)}{_of_paint(path.fill)}{_of_paint(path.stroke)}"
            f"{path.line.width:.3f}{path.line[1:]}{path.even_odd}{path.stroke_first}"
            for path in shapes.paths
        )
    )


def _of_paint(paint: Paint | None) -> str:
    if paint and isinstance(source := paint.source, Gradient):
        return f"{source.coordinates}{source.stops}{matrix_operator(source.matrix)}{paint.opacity}"
    return str(paint and (str(paint.source), round(paint.opacity, 3)))
