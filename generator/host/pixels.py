"""Decoding photos and drawing SVG as pixels. A game of plain vectors never gets here."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol

from generator.core.geometry import Polygons, Rect

# The ink saver prints a photo's darkest tone at this grey.
SAVER_DARKEST = 190
JPEG_QUALITY = 90
# So many pixels stay around a round frame, so that no white shows at its edge.
OUTLINE_MARGIN = 4
PHOTO_SUFFIXES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".jfif",
    ".heic",
    ".heif",
    ".webp",
    ".avif",
    ".tif",
    ".tiff",
    ".gif",
    ".bmp",
    ".pdf",
)


class Raster(NamedTuple):
    """Rows of pixels from the top, with one byte for each letter of `mode`."""

    width: int
    height: int
    mode: Literal["L", "RGB", "RGBA", "CMYK"]
    data: bytes

    def alpha(self) -> "Raster | None":
        return self._replace(mode="L", data=self.data[3::4]) if self.mode == "RGBA" else None

    def without_alpha(self) -> "Raster":
        if self.mode != "RGBA":
            return self
        colours = bytearray(self.data)
        del colours[3::4]
        return self._replace(mode="RGB", data=bytes(colours))

    def fade(self, table: bytes) -> "Raster":
        """With each alpha looked up in `table`."""
        data = bytearray(self.data)
        data[3::4] = data[3::4].translate(table)
        return self._replace(data=bytes(data))

    def crop(self, left: int, top: int, right: int, bottom: int) -> "Raster":
        depth = len(self.mode)
        starts = range(top * self.width * depth, bottom * self.width * depth, self.width * depth)
        rows = (self.data[start + left * depth : start + right * depth] for start in starts)
        return Raster(right - left, bottom - top, self.mode, b"".join(rows))

    def visible_box(self) -> tuple[int, int, int, int] | None:
        """Left, top, right and bottom of what is not transparent."""
        alpha = self.data[3::4]
        rows = {y: alpha[y * self.width : (y + 1) * self.width] for y in range(self.height)}
        ends = {y: end for y, row in rows.items() if (end := len(row.rstrip(b"\0")))}
        if not ends:
            return None
        left = min(self.width - len(rows[y].lstrip(b"\0")) for y in ends)
        return left, min(ends), max(ends.values()), max(ends) + 1


class Crop(NamedTuple):
    """The part of an upright photo that shows, in shares of the whole photo's width and height."""

    box: Rect = Rect(0, 0, 1, 1)
    # If not all of the box shows: the areas that do, each as outlines that all enclose it. The rest is painted white.
    areas: tuple[tuple[Polygons, ...], ...] = ()

    @classmethod
    def join(cls, crops: Sequence["Crop"], box: Rect | None = None) -> "Crop":
        """What any of them shows. Without `box`, the smallest one around them is taken."""
        box = box or Rect.around([crop.box for crop in crops])
        if any(not crop.areas and crop.box.holds(box) for crop in crops):
            return cls(box)
        areas = tuple(((crop.box.corners,), *outlines) for crop in crops for outlines in crop.areas or [()])
        return cls(box, areas or (((),),))


class Reduction(NamedTuple):
    """A photo as it is printed: upright, in sRGB, cropped, at this size, and `pale` for the ink saver."""

    read: Callable[[], bytes]
    width: int
    height: int
    pale: bool
    is_lossy: bool
    crop: Crop


class PhotoFacts(NamedTuple):
    """Its size when upright. `is_lossy`: it is a camera's, with nothing transparent, and so is stored as JPEG."""

    width: int
    height: int
    is_lossy: bool


class SeveralPagesError(Exception):
    """Nobody can tell which page of the PDF is meant."""


class UnknownFormatError(ValueError):
    """The file may be sound, but this browser does not read its format."""


class TooLargeError(Exception):
    """The photo has more pixels than the limit."""


class Pixels(Protocol):
    # Whether a shop's CMYK files can be made.
    HAS_CMYK: bool

    def photo_facts(self, photo: bytes, most_pixels: int) -> PhotoFacts:
        """Raises ValueError unless all of it can be decoded."""

    def expect(self, reductions: Sequence[Reduction], *, as_files: bool) -> None:
        """These are about to be asked for, so that they can be made together."""

    def photo_pixels(self, reduction: Reduction) -> Raster: ...

    def photo_file(self, reduction: Reduction) -> bytes:
        """JPEG or PNG, without the camera's notes on where it was taken."""

    def rasterise(self, svg: str) -> Raster:
        """RGBA, at the SVG's own width and height."""


def is_of_a_camera(photo: bytes) -> bool:
    """JPEG, HEIC, AVIF, or WebP that is not lossless."""
    return (
        photo.startswith(b"\xff\xd8") or photo[4:8] == b"ftyp" or (photo[8:12] == b"WEBP" and photo[12:16] != b"VP8L")
    )
