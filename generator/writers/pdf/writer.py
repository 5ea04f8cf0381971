"""Writes pages as a PDF. Every drawing, run of shapes and photo is stored once and referred to from then on."""

import math
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from fontTools.misc.transform import Identity

from generator.core.geometry import MM_PER_INCH, MM_PER_POINT, Rect
from generator.drawing import palette
from generator.drawing.nodes import (
    Bitmap,
    Drawing,
    Group,
    Node,
    Run,
    Shapes,
    find_photos_and_effects,
    group_runs,
    scale_of,
    walk_nodes,
)
from generator.drawing.photos import Photo
from generator.faces import cropping
from generator.host import backend
from generator.host.pixels import Raster
from generator.svg import serialise
from generator.writers.document import CREASE, CUT, Document, Page
from generator.writers.inks import RGB, Inks, PressInks
from generator.writers.pdf import manifest
from generator.writers.pdf.canvas import PdfCanvas
from generator.writers.pdf.images import Image, LateImages
from generator.writers.pdf.operators import write_matrix, write_outline
from generator.writers.pdf.shapes import draw_shapes, write_clip

# Shapes come without a size, and a form XObject needs one. PDF viewers cope with coordinates up to this.
_ANYWHERE = Rect(-32000, -32000, 64000, 64000)
# How a viewer shows each spot colour, in CMYK.
_SPOT_LOOKS = {CUT: (0, 1, 0, 0), CREASE: (1, 0, 0, 0)}
_HEAD_BYTES = 64


def is_own_pdf(path: Path) -> bool:
    """Whether spielpresse wrote it, and no other program has saved it since or added to it."""
    with path.open("rb") as file:
        if b"ReportLab Generated" not in file.read(_HEAD_BYTES):
            return False
        rest = file.read()
    return b"/Creator (spielpresse)" in rest and rest.count(b"startxref") == 1 and rest.endswith(b"%%EOF\n")


def write_pdf(document: Document, dpi: int = 300, inks: Inks = RGB, *, text_as_outlines: bool = False) -> bytes:
    return b"".join(stream_pdf(document, dpi, inks, text_as_outlines=text_as_outlines))


def stream_pdf(document: Document, dpi: int, inks: Inks, *, text_as_outlines: bool = False) -> Iterator[bytes]:
    """The same document always gives the same bytes. With a press's inks, it is written to PDF/X-4."""
    canvas = PdfCanvas(document.language)
    canvas.setTitle(document.title)
    canvas.setAuthor(document.author)
    canvas.setSubject("")
    canvas.set_date(document.date)
    if document.manifest:
        canvas.store_in_catalog(manifest.KEY, document.manifest)
    canvas.setCreator("spielpresse")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("DisplayDocTitle", "true")
    painter = _Painter(canvas, document, dpi, inks, text_as_outlines)
    for number, page in enumerate(document.pages):
        painter.draw_page(page)
        for index, title in enumerate(page.bookmarks):
            canvas.bookmarkPage(f"{number}-{index}")
            canvas.addOutlineEntry(title, f"{number}-{index}")
            canvas.showOutline()
        canvas.showPage()
    if isinstance(inks, PressInks):
        from generator.writers.pdf import pdfx

        pdfx.declare(canvas.document, document, inks)
    return painter.images.write_into(bytes(canvas.getpdfdata()))


class _Painter:
    def __init__(self, canvas: PdfCanvas, document: Document, dpi: int, inks: Inks, text_as_outlines: bool) -> None:
        self._canvas, self._dpi, self._inks, self._text_as_outlines = canvas, dpi, inks, text_as_outlines
        self._is_for_press = isinstance(inks, PressInks)
        self._stored: dict[Hashable, str] = {}
        self.images = LateImages(canvas.document)
        everything = tuple(node for page in document.pages for node in page.nodes)
        widths = serialise.measure_photo_widths(everything, dpi / MM_PER_INCH)
        self._joined_photos = cropping.join_overlapping(widths)
        self._photo_widths: dict[Photo, int] = {}
        for part, photo in self._joined_photos.items():
            width = math.ceil(widths[part] * photo.width / part.width)
            self._photo_widths[photo] = max(self._photo_widths.get(photo, 0), width)
        for as_files in (True, False):
            photos = [photo for photo in self._photo_widths if self._is_lossy(photo) == as_files]
            if photos:
                backend.get_pixels().expect(
                    [photo.plan_reduction(self._photo_widths[photo]) for photo in photos], as_files=as_files
                )
        self._effect_scales: dict[Hashable, float] = {}
        for node, matrix in find_photos_and_effects(everything):
            if isinstance(node, Group) and node.effect:
                key = (node.children, node.effect)
                self._effect_scales[key] = max(self._effect_scales.get(key, 0), scale_of(matrix))

    def draw_page(self, page: Page) -> None:
        canvas, height = self._canvas, page.size.height / MM_PER_POINT

        def convert_to_points(box: Rect | None) -> tuple[float, ...] | None:
            if box is None:
                return None
            left, top, right, bottom = (value / MM_PER_POINT for value in (box.x, box.y, box.right, box.bottom))
            return left, height - bottom, right, height - top

        canvas.setPageSize((page.size.width / MM_PER_POINT, height))
        canvas.setTrimBox(convert_to_points(page.trim))
        canvas.setBleedBox(convert_to_points(page.bleed))
        canvas.saveState()
        # The one place where millimetres become points and y turns upwards.
        canvas.transform(1 / MM_PER_POINT, 0, 0, -1 / MM_PER_POINT, 0, height)
        self._draw_nodes(page.nodes)
        for name, lines in page.die_lines:
            canvas.stroke_in_spot_colour(lines, name, _SPOT_LOOKS[name])
        canvas.restoreState()

    def _draw_nodes(self, nodes: tuple[Node, ...]) -> None:
        for node in group_runs(nodes):
            match node:
                case list():
                    self._draw_text(node)
                case Shapes():
                    self._draw_once(node, _ANYWHERE, lambda shapes: draw_shapes(self._canvas, shapes, self._inks))
                case Drawing():
                    self._draw_once(node, node.box, lambda drawing: self._draw_nodes(drawing.nodes))
                case Bitmap():
                    photo = self._joined_photos[node.photo]
                    self._draw_image(photo, partial(self._encode_photo, photo), photo.box)
                case Group():
                    self._draw_group(node)

    def _draw_once(self, content: Hashable, box: Rect, draw: Callable[[Any], None]) -> None:
        if content not in self._stored:
            name = self._stored[content] = str(len(self._stored))
            with self._canvas.xobject(name, box):
                draw(content)
        self._canvas.doForm(self._stored[content])

    def _draw_group(self, group: Group) -> None:
        matrix = "" if group.matrix == Identity else write_matrix(group.matrix)
        self._canvas.addLiteral(f"q {matrix} {write_clip(group.clip) if group.clip else ''}")
        if group.effect:
            self._draw_once((group.children, group.effect), _ANYWHERE, self._flatten)
        else:
            self._draw_nodes(group.children)
        for node, inner in walk_nodes(group.plain_text) if group.plain_text and not self._text_as_outlines else ():
            if isinstance(node, Run):
                unseen = self._canvas.write_text([node], is_visible=False)
                self._canvas.addLiteral(f"q {write_matrix(inner)} {unseen} Q")
        self._canvas.addLiteral("Q")

    def _flatten(self, key: Any) -> None:
        for raster, box in serialise.flatten_effect(Group(key[0], effect=key[1]), self._effect_scales[key], self._dpi):
            self._draw_image((key, box), partial(Image._make, self._separate(raster)), box)

    def _is_lossy(self, photo: Photo) -> bool:
        # JPEG's ringing could push a separated picture over the ink limit.
        return photo.is_lossy and not self._is_for_press

    def _encode_photo(self, photo: Photo) -> Image:
        reduction = photo.plan_reduction(self._photo_widths[photo])
        if self._is_lossy(photo):
            return Image(
                Raster(reduction.width, reduction.height, "RGB", backend.get_pixels().encode_photo(reduction)),
                is_jpeg=True,
            )
        return self._separate(backend.get_pixels().reduce_photo(reduction))

    def _separate(self, raster: Raster) -> Image:
        return Image.deflate(self._inks.image(raster.without_alpha()), raster.alpha())

    def _draw_image(self, key: Hashable, make: Callable[[], Image], box: Rect) -> None:
        canvas = self._canvas
        if key not in self._stored:
            self.images.add(self._stored.setdefault(key, str(len(self._stored))), make)
        canvas.saveState()
        canvas.transform(box.width, 0, 0, -box.height, box.x, box.bottom)
        canvas.doForm(self._stored[key])
        canvas.restoreState()

    def _draw_text(self, runs: list[Run]) -> None:
        canvas, run = self._canvas, runs[0]
        letters = " ".join(map(_outline_run, runs)) if self._text_as_outlines else canvas.write_text(runs)
        # Black that knocks out the ground would show white edges when the plates shift.
        canvas.add(
            f"{self._inks.operator(run.colour)} {letters}",
            run.opacity,
            overprint=self._is_for_press and palette.is_black(run.colour),
        )


def _outline_run(run: Run) -> str:
    """Draws text as shapes, for a shop that wants no font. The words are noted beside them, for searching."""
    outline, typed = write_outline(run.outline()), run.text.encode("utf-16-be").hex()
    return outline and f"/Span <</ActualText <feff{typed}>>> BDC {outline} f EMC"
