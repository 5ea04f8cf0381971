"""The interface for decoding photos and drawing SVG as pixels. A game of plain vectors never calls it."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol

from generator.core.geometry import Polygons, Rect

# The ink saver prints a photo's darkest tone at this grey.
SAVER_DARKEST = 190
JPEG_QUALITY = 90
# This many pixels are kept around a round frame, so that no white shows at its edge.
OUTLINE_MARGIN = 4
# A corner's fill is taken this many pixels inside the rounding, clear of its blurred edge.
CORNER_INSET = 2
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
        """Return a copy in which each alpha value is replaced by its entry in `table`."""
        data = bytearray(self.data)
        data[3::4] = data[3::4].translate(table)
        return self._replace(data=bytes(data))

    def crop(self, left: int, top: int, right: int, bottom: int) -> "Raster":
        depth = len(self.mode)
        starts = range(top * self.width * depth, bottom * self.width * depth, self.width * depth)
        rows = (self.data[start + left * depth : start + right * depth] for start in starts)
        return Raster(right - left, bottom - top, self.mode, b"".join(rows))

    def find_visible_box(self) -> tuple[int, int, int, int] | None:
        """Return the left, top, right and bottom of the pixels that are not transparent, or None if all are."""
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
    # These are the visible areas, if only a part of the box shows. Each area is the intersection of its outlines. The
    # rest is painted white.
    areas: tuple[tuple[Polygons, ...], ...] = ()

    @classmethod
    def join(cls, crops: Sequence["Crop"], box: Rect | None = None) -> "Crop":
        """Return a crop that shows all that any of `crops` shows. `box` defaults to the smallest box around them."""
        box = box or Rect.around([crop.box for crop in crops])
        if any(not crop.areas and crop.box.holds(box) for crop in crops):
            return cls(box)
        areas = tuple(((crop.box.corners,), *outlines) for crop in crops for outlines in crop.areas or [()])
        return cls(box, areas or (((),),))


class Reduction(NamedTuple):
    """Describes a photo as it is printed: upright, in sRGB, cropped, at this size, and `pale` for the ink saver."""

    read: Callable[[], bytes]
    width: int
    height: int
    pale: bool
    is_lossy: bool
    crop: Crop
    # What lies outside a rounding of this radius, as a share of the whole width, takes the colour just inside it.
    corner_radius: float = 0


class PhotoFacts(NamedTuple):
    """A photo's size when it is upright.

    `is_lossy` is true for a camera's photo with no transparency, which is then stored as JPEG.
    """

    width: int
    height: int
    is_lossy: bool


class SeveralPagesError(Exception):
    """A PDF that is used as a picture has several pages, so it is unclear which one is meant."""


class UnknownFormatError(ValueError):
    """The file may be sound, but this browser does not read its format."""


class TooLargeError(Exception):
    """The photo has more pixels than the limit."""


class Pixels(Protocol):
    # Whether a shop's CMYK files can be made.
    HAS_CMYK: bool

    def measure_photo(self, photo: bytes, most_pixels: int) -> PhotoFacts:
        """Measure a photo. Raises ValueError unless all of it can be decoded."""

    def expect(self, reductions: Sequence[Reduction], *, as_files: bool) -> None:
        """Announce the reductions that will be asked for next, so that they can be made together."""

    def reduce_photo(self, reduction: Reduction) -> Raster: ...

    def sample_photo(self, reduction: Reduction) -> Raster:
        """Like `reduce_photo`, for a small look at each of many photos that cannot be announced."""

    def encode_photo(self, reduction: Reduction) -> bytes:
        """Encode the photo as JPEG or PNG, without the camera's metadata, such as where it was taken."""

    def rasterise(self, svg: str) -> Raster:
        """Draw an SVG as RGBA pixels, at its own width and height."""


def is_of_a_camera(photo: bytes) -> bool:
    """Whether the file has a lossy format, as cameras write: JPEG, HEIC, AVIF, or WebP that is not lossless."""
    return (
        photo.startswith(b"\xff\xd8") or photo[4:8] == b"ftyp" or (photo[8:12] == b"WEBP" and photo[12:16] != b"VP8L")
    )
