"""A digest of what a face shows. Earlier prints hold these digests, so the text that is hashed must never change."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache

from generator.core.paths import Gradient, Outline, Paint
from generator.drawing.nodes import Bitmap, Drawing, Face, Group, Node, Shapes, cache_per_drawing, group_runs
from generator.writers.pdf.operators import write_matrix, write_outline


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
