"""A design that chooses its own shape, such as a laid table, as a face, a page or a file."""

from generator.components import Design
from generator.faces import serialise
from generator.faces.nodes import Face
from generator.faces.photos import Photo
from generator.games.game import LoadedGame
from generator.geometry import MM_PER_INCH, Rect, Size
from generator.jobs.game_faces import GameFaces
from generator.jobs.options import Options, chosen_profile
from generator.jobs.placing import alone
from generator.problems import Findings
from generator.writers.document import Document, Page

SUFFIXES = (".png", ".svg", ".pdf")
DPI = 200
# For photos on screen, in pixels a millimetre.
SCREEN_DENSITY = 8
_WIDTH_MM = 277


def drawn(game: LoadedGame, design: Design, width: float | None = None) -> Face:
    """Without `width`, one unit of the design is a millimetre."""
    box, findings = game.renderer().natural_box(design), Findings()
    size = Size(width, width * box.height / box.width) if width else box.size
    face = GameFaces(game, chosen_profile(Options()), findings).unchecked(design.template, size, **design.values)
    findings.raise_errors()
    return face


def as_page(game: LoadedGame, design: Design) -> Page:
    return alone(face := drawn(game, design, _WIDTH_MM), face.size)


def as_file(game: LoadedGame, design: Design, suffix: str) -> bytes:
    from generator.machine import native_pixels
    from generator.writers import pdf, raster

    if suffix == ".pdf":
        return pdf.pdf_bytes(Document(game.title, game.sources.language.code, [as_page(game, design)]))
    face, density = drawn(game, design, _WIDTH_MM), DPI / MM_PER_INCH
    if suffix == ".svg":
        return serialise.svg_document(face.drawing.nodes, Rect(0, 0, *face.size), density).encode()
    return native_pixels.png(raster.pixels(face, density), DPI)


def for_screen(game: LoadedGame, name: str, width: int) -> tuple[str, bytes]:
    """Media type and content, redrawn by the pipeline: a user's file itself is never served."""
    picture = game.renderer().picture(name)
    if isinstance(picture, Photo):
        return picture.encoded(width)
    density = min(SCREEN_DENSITY, width / picture.box.width)
    return "image/svg+xml", serialise.svg_document((picture,), picture.box, density).encode()


def suffix_of(media_type: str) -> str:
    return {"image/svg+xml": ".svg", "image/jpeg": ".jpg", "image/png": ".png"}[media_type]
