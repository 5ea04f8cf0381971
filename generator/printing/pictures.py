"""A design that chooses its own shape, such as a laid table, as a face, a page or a file."""

from generator.core.components import Design
from generator.core.geometry import MM_PER_INCH, Rect, Size
from generator.core.problems import Findings
from generator.drawing.nodes import Face
from generator.drawing.photos import Photo
from generator.faces.cropping import crop_picture
from generator.game.loading import LoadedGame
from generator.printing.game_faces import GameFaces
from generator.printing.options import Options, resolve_profile
from generator.printing.placing import centre_on_page
from generator.svg import serialise
from generator.writers.document import Document, Page

SUFFIXES = (".png", ".svg", ".pdf")
DPI = 200
# For photos on screen, in pixels a millimetre.
SCREEN_DENSITY = 8
_WIDTH_MM = 277


def draw_design(game: LoadedGame, design: Design, width: float | None = None) -> Face:
    """Without `width`, one unit of the design is a millimetre."""
    box, findings = game.make_renderer().measure_natural_box(design), Findings()
    size = Size(width, width * box.height / box.width) if width else box.size
    face = GameFaces(game, resolve_profile(Options()), findings).render_unchecked(
        design.template, size, **design.values
    )
    findings.raise_errors()
    return face


def as_page(game: LoadedGame, design: Design) -> Page:
    return centre_on_page(face := draw_design(game, design, _WIDTH_MM), face.size)


def as_file(game: LoadedGame, design: Design, suffix: str) -> bytes:
    from generator.host import native_pixels
    from generator.writers import raster
    from generator.writers.pdf import writer as pdf

    if suffix == ".pdf":
        return pdf.write_pdf(Document(game.title, game.sources.language.code, [as_page(game, design)]))
    face, density = draw_design(game, design, _WIDTH_MM), DPI / MM_PER_INCH
    if suffix == ".svg":
        return raster.export_svg(face.drawing.nodes, Rect(0, 0, *face.size), density)
    return native_pixels.png(raster.rasterise_face(face, density), DPI)


def redraw_for_screen(game: LoadedGame, name: str, width: int) -> tuple[str, bytes]:
    """Gives a picture's media type and content. It is drawn anew, so a user's own file is never served."""
    picture = game.make_renderer().picture(name)
    if isinstance(picture, Photo):
        return picture.encode(width)
    density = min(SCREEN_DENSITY, width / picture.box.width)
    return "image/svg+xml", serialise.write_svg((picture,), picture.box, density).encode()


def redraw_for_web_page(game: LoadedGame, name: str, width: int) -> tuple[str, bytes]:
    """Like `redraw_for_screen`, but with nothing of a photo that the picture does not show."""
    from generator.writers.raster import export_svg

    if isinstance(picture := game.make_renderer().picture(name), Photo):
        return picture.encode(width)
    return "image/svg+xml", export_svg(
        (crop_picture(picture),), picture.box, min(SCREEN_DENSITY, width / picture.box.width)
    )


def get_suffix(media_type: str) -> str:
    return {"image/svg+xml": ".svg", "image/jpeg": ".jpg", "image/png": ".png"}[media_type]
