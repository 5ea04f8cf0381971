"""`Pixels` with Pillow and resvg, and the picture files that only the installed product writes."""

import io
import itertools
import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

from PIL import ExifTags, Image, ImageChops, ImageDraw, ImageFilter

from generator.core.geometry import Polygons, Rect
from generator.host.photo_files import ignore_warnings, open_picture
from generator.host.pixels import (
    CORNER_INSET,
    JPEG_QUALITY,
    OUTLINE_MARGIN,
    SAVER_DARKEST,
    PhotoFacts,
    Raster,
    Reduction,
    TooLargeError,
    is_of_a_camera,
)

HAS_CMYK = True
_TURN = Image.Transpose
# By EXIF orientation. Pillow's own function also rewrites the notes, and fails on those of some cameras.
_UPRIGHT = {
    2: _TURN.FLIP_LEFT_RIGHT, 3: _TURN.ROTATE_180, 4: _TURN.FLIP_TOP_BOTTOM, 5: _TURN.TRANSPOSE,
    6: _TURN.ROTATE_270, 7: _TURN.TRANSVERSE, 8: _TURN.ROTATE_90,
}  # fmt: skip
_TURNED_ORIENTATIONS = (5, 6, 7, 8)
_THUMBNAIL_PIXELS = 64


def measure_photo(photo: bytes, most_pixels: int) -> PhotoFacts:
    try:
        image = open_picture(photo)
        if image.width * image.height > most_pixels:
            raise TooLargeError
        width, height = image.size[::-1] if _read_orientation(image) in _TURNED_ORIENTATIONS else image.size
        # Decoding now lets `check` find a file that breaks off half way.
        image.draft(None, (_THUMBNAIL_PIXELS, _THUMBNAIL_PIXELS))
        image.load()
    except Image.DecompressionBombError:
        raise TooLargeError from None
    except (OSError, SyntaxError, EOFError, RuntimeError) as error:
        raise ValueError(error) from error
    return PhotoFacts(width, height, is_of_a_camera(photo) and not image.has_transparency_data)


def expect(reductions: Sequence[Reduction], *, as_files: bool) -> None:
    """Each is made when it is asked for, so that only one is in memory at a time."""


def reduce_photo(reduction: Reduction) -> Raster:
    image, (box, areas) = open_picture(reduction.read()), reduction.crop
    orientation = _read_orientation(image)
    whole = round(reduction.width / box.width), round(reduction.height / box.height)
    image.draft(None, whole[::-1] if orientation in _TURNED_ORIENTATIONS else whole)
    image = _convert_to_srgb(image)
    image = image.transpose(_UPRIGHT[orientation]) if orientation in _UPRIGHT else image
    if reduction.corner_radius:
        _fill_corners(image, reduction.corner_radius * image.width)
    width, height = image.size
    part = box.x * width, box.y * height, min(1, box.right) * width, min(1, box.bottom) * height
    # An eraser leaves the colours of what it makes transparent. Multiplying them by their alpha removes them.
    image, mode = image.convert("RGBa") if image.mode == "RGBA" else image, image.mode
    image = image.resize((reduction.width, reduction.height), Image.Resampling.LANCZOS, part).convert(mode)
    image = _make_pale(image) if reduction.pale else image
    if areas:
        shown = reduce(ImageChops.logical_or, (_draw_mask(outlines, box, image.size) for outlines in areas))
        image = Image.composite(image, Image.new(mode, image.size, (255, 255, 255, 0)), shown)
    return as_raster(image)


sample_photo = reduce_photo


def _fill_corners(image: Image.Image, radius: float) -> None:
    """Gives each pixel outside the rounding the colour that lies just inside it, towards the rounding's centre."""
    pixels: Any = image.load()
    inner, (width, height) = max(0, radius - CORNER_INSET), image.size
    for x, y in itertools.product(range(int(radius)), repeat=2):
        across, down = radius - x - 0.5, radius - y - 0.5
        if (distance := math.hypot(across, down)) > inner:
            from_x, from_y = (int(radius - length * inner / distance) for length in (across, down))
            for to, source in zip(_mirror(x, y, width, height), _mirror(from_x, from_y, width, height), strict=True):
                pixels[to] = pixels[source]


def _mirror(x: int, y: int, width: int, height: int) -> Iterable[tuple[int, int]]:
    return itertools.product((x, width - 1 - x), (y, height - 1 - y))


def _draw_mask(outlines: Iterable[Polygons], box: Rect, size: tuple[int, int]) -> Image.Image:
    """The pixels that lie inside all of the outlines. The mask covers `box`."""
    mask = Image.new("1", size, 1)
    for outline in outlines:
        pen = ImageDraw.Draw(inside := Image.new("1", size))
        for polygon in outline:
            points = [((x - box.x) / box.width * size[0], (y - box.y) / box.height * size[1]) for x, y in polygon]
            pen.polygon(points, fill=1)
            pen.line([*points, points[0]], fill=1, width=2 * OUTLINE_MARGIN)
        mask = ImageChops.logical_and(mask, inside)
    return mask


def encode_photo(reduction: Reduction) -> bytes:
    return (jpeg if reduction.is_lossy else png)(reduce_photo(reduction))


def rasterise(svg: str) -> Raster:
    import resvg_py

    return decode(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, dpi=96))


def decode(file: bytes) -> Raster:
    return as_raster(Image.open(io.BytesIO(file)).convert("RGBA"))


def flatten_on_white(raster: Raster) -> Raster:
    image = as_image(raster)
    return as_raster(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB"))


def make_collage(width: int, height: int, parts: Iterable[tuple[Raster, int, int]]) -> Raster:
    sheet = Image.new("RGB", (width, height), "white")
    for raster, left, top in parts:
        sheet.paste(as_image(raster), (left, top))
    return as_raster(sheet)


def png(raster: Raster, dpi: float | None = None) -> bytes:
    return _encode(raster, "PNG", dpi=dpi and (dpi, dpi))


def jpeg(raster: Raster, quality: int = JPEG_QUALITY) -> bytes:
    return _encode(raster, "JPEG", quality=quality)


def as_image(raster: Raster) -> Image.Image:
    return Image.frombytes(raster.mode, (raster.width, raster.height), raster.data)


def as_raster(image: Any) -> Raster:
    return Raster(image.width, image.height, image.mode, image.tobytes())


def _encode(raster: Raster, file_format: str, **options: object) -> bytes:
    buffer = io.BytesIO()
    as_image(raster).save(buffer, file_format, **options)
    return buffer.getvalue()


def _read_orientation(image: Image.Image) -> int:
    """Pillow turns a TIFF by itself."""
    with ignore_warnings():
        value = image.getexif().get(ExifTags.Base.Orientation)
    return value if isinstance(value, int) and image.format != "TIFF" else 1


def _convert_to_srgb(image: Image.Image) -> Image.Image:
    from PIL import ImageCms

    if image.mode.startswith("I"):
        # Plain conversion would clip 16-bit greys to white.
        image = image.point(lambda value: value / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != "CMYK":
        image = image.convert(mode)
    # Phones save in Display P3, which prints dull if it is taken for sRGB.
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            converted = ImageCms.profileToProfile(
                image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode
            )
            image = converted or image
    return image.convert(mode)


def _make_pale(image: Image.Image) -> Image.Image:
    grey = image.convert("L").filter(ImageFilter.UnsharpMask(radius=4, percent=200))
    pale = grey.point(lambda value: SAVER_DARKEST + value * (255 - SAVER_DARKEST) // 255).convert(image.mode)
    if image.mode == "RGBA":
        pale.putalpha(image.getchannel("A"))
    return pale
