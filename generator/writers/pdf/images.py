"""Writes a PDF's pictures after ReportLab has assembled the rest, so that only a few are in memory at a time."""

import re
import zlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from reportlab.pdfbase import pdfdoc

from generator.host.parallel import map_in_threads
from generator.host.pixels import Raster

_COLOUR_SPACES = {"RGB": "DeviceRGB", "CMYK": "DeviceCMYK", "L": "DeviceGray"}
# An entry of the cross-reference table has this many bytes (PDF 32000, 7.5.4).
_ENTRY = 20


class Image(NamedTuple):
    """A picture's pixels, compressed as JPEG or with zlib."""

    colours: Raster
    alpha: Raster | None = None
    is_jpeg: bool = False

    @classmethod
    def deflate(cls, colours: Raster, alpha: Raster | None) -> "Image":
        def compress(raster: Raster) -> Raster:
            return raster._replace(data=zlib.compress(raster.data))

        return cls(compress(colours), compress(alpha) if alpha else None)


class LateImages:
    def __init__(self, document: Any) -> None:
        self._document = document
        self._waiting: list[tuple[Any, Any, Callable[[], Image]]] = []

    def add(self, name: str, make: Callable[[], Image]) -> None:
        """Reserve a picture that `make` produces later. `doForm(name)` draws it into the unit square."""
        own, mask = (
            self._document.Reference(pdfdoc.PDFDictionary({}), key) for key in (pdfdoc.xObjectName(name), f"mask{name}")
        )
        self._waiting.append((own, mask, make))

    def write_into(self, pdf: bytes) -> Iterator[bytes]:
        """Yield the PDF with the pictures in place of their empty objects, and with a new cross-reference table."""
        if not self._waiting:
            yield pdf
            return
        start = int(pdf[pdf.rindex(b"startxref") :].split()[1])
        first, end = pdf.index(b"0000000000", start), pdf.index(b"trailer", start)
        offsets = {
            number: int(pdf[at : at + 10]) for number, at in enumerate(range(first, end - _ENTRY + 1, _ENTRY)) if number
        }
        late = [(self._get_object_number(own), self._get_object_number(mask)) for own, mask, _ in self._waiting]
        order = sorted(offsets, key=offsets.__getitem__)
        ends = [*(offsets[number] for number in order[1:]), start]
        spans = {number: slice(offsets[number], until) for number, until in zip(order, ends, strict=True)}
        replaced = {number for pair in late for number in pair}

        def objects() -> Iterator[tuple[int, bytes]]:
            yield from ((number, pdf[span]) for number, span in spans.items() if number not in replaced)
            images = map_in_threads(lambda waiting: waiting[2](), self._waiting)
            for (own, mask), image in zip(late, images, strict=True):
                if image.alpha:
                    yield own, _format_image_object(own, image.colours, image.is_jpeg, f"/SMask {mask} 0 R")
                    yield mask, _format_image_object(mask, image.alpha)
                else:
                    yield own, _format_image_object(own, image.colours, image.is_jpeg)
                    yield mask, b"%d 0 obj\nnull\nendobj\n" % mask

        yield pdf[: (position := min(offsets.values()))]
        for number, content in objects():
            offsets[number] = position
            position += len(content)
            yield content
        yield pdf[start : first + _ENTRY] + b"".join(b"%010d 00000 n \n" % offset for offset in offsets.values())
        yield re.sub(rb"(?<=startxref\n)\d+", b"%d" % position, pdf[end:])

    def _get_object_number(self, reference: Any) -> int:
        return int(self._document.idToObjectNumberAndVersion[reference.name][0])


def _format_image_object(number: int, raster: Raster, is_jpeg: bool = False, more: str = "") -> bytes:
    head = (
        f"{number} 0 obj\n<</Type/XObject/Subtype/Image/Width {raster.width}/Height {raster.height}/BitsPerComponent 8"
        f"/ColorSpace/{_COLOUR_SPACES[raster.mode]}/Filter/{'DCTDecode' if is_jpeg else 'FlateDecode'}"
        f"/Length {len(raster.data)}{more}>>\nstream\n"
    )
    return b"".join((head.encode(), raster.data, b"\nendstream\nendobj\n"))
