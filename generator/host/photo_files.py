"""Opens what people bring as a picture: the formats of phones, scanners and the web, and a logo as PDF."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from PIL import Image

from generator.host.pixels import SeveralPagesError

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "GIF", "BMP")
# A PDF's drawing gets this many pixels along its longer side, which is 300 dpi at 340 mm.
_PDF_PIXELS = 4000
_SURVEY_PIXELS = 600
# PDFium must not run in two threads at once.
_pdfium = threading.Lock()
_filters = threading.Lock()


@contextmanager
def ignore_warnings() -> Iterator[None]:
    """Silence Pillow's warnings about odd metadata and large pictures, which spielpresse handles itself.

    It takes a lock, because all threads share the warning filters.
    """
    with _filters, warnings.catch_warnings(action="ignore"):
        yield


def open_picture(photo: bytes) -> Image.Image:
    """Open a picture, without decoding it yet if the format allows that. Raises OSError or ValueError."""
    if photo.startswith(b"%PDF"):
        return _draw_page(photo)
    with ignore_warnings():
        if photo[4:8] == b"ftyp" and b"avif" not in photo[8:40]:
            # Registering its opener would change Pillow for the host program too.
            from pi_heif import HeifImageFile

            return cast(Image.Image, HeifImageFile(io.BytesIO(photo)))
        return Image.open(io.BytesIO(photo), formats=_FORMATS)


def _draw_page(pdf: bytes) -> Image.Image:
    """Render a one-page PDF, cropped to what is drawn on it, since a logo often stands alone on an A4 page."""
    import pypdfium2

    try:
        with _pdfium, pypdfium2.PdfDocument(pdf) as document:
            if len(document) > 1:
                raise SeveralPagesError
            page, clear = document[0], (0, 0, 0, 0)
            scale = _SURVEY_PIXELS / max(page.get_size())
            survey = page.render(scale=scale, fill_color=clear).to_pil()
            if not (box := survey.getbbox()):
                raise ValueError("the page is empty")
            spare = box[0], survey.height - box[3], survey.width - box[2], box[1]
            zoom = _PDF_PIXELS / max(box[2] - box[0], box[3] - box[1])
            crop = [max(0, side - 1) / scale for side in spare]
            image: Image.Image = page.render(scale=scale * zoom, crop=crop, fill_color=clear).to_pil()
            return image.crop(image.getbbox())
    except pypdfium2.PdfiumError as error:
        raise ValueError(error) from error
