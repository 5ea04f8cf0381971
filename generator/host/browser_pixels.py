"""The `Pixels` implementation for a browser.

Python cannot wait for the browser's decoder. So it lists what it needs in `orders` and raises `Pending`. The worker
writes the results as files, and runs the request again.
"""

import hashlib
import io
import shutil
import struct
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from generator.core import limits
from generator.host.packs import Pending, require_pack
from generator.host.pixels import (
    CORNER_INSET,
    JPEG_QUALITY,
    OUTLINE_MARGIN,
    PHOTO_SUFFIXES,
    SAVER_DARKEST,
    PhotoFacts,
    Raster,
    Reduction,
    TooLargeError,
    UnknownFormatError,
    is_of_a_camera,
)

# The signatures of PNG and JPEG, which every browser can decode.
_ALWAYS_READ = (b"\x89PNG", b"\xff\xd8")
_KEPT_BYTES = 100_000_000
_SAMPLES_AT_ONCE = 40


class BrowserPixels:
    HAS_CMYK = False

    def __init__(self, scratch: Path, games: Path, draw: Callable[[str], Any]) -> None:
        self._games, self._draw = games, draw
        self._sizes = scratch / "sizes"
        self._made = scratch / "made"
        self._sources = scratch / "sources"
        for folder in (self._sizes, self._made, self._sources):
            folder.mkdir(parents=True, exist_ok=True)
        # The work that pixels.js has to do, by the path of the file that it is to write.
        self.orders: dict[Path, dict[str, object]] = {}

    def measure_photo(self, photo: bytes, most_pixels: int) -> PhotoFacts:
        if not (target := self._order_size(photo, most_pixels)).exists():
            # The request starts again after each wait, so all photos are ordered at once.
            stored = [path for path in self._games.rglob("*") if path.suffix.lower() in PHOTO_SUFFIXES]
            # But not for an upload, or each of many would read all those before it.
            for path in stored if any(path.stat().st_size == len(photo) for path in stored) else ():
                with suppress(OSError, ValueError, TooLargeError):
                    self._order_size(path.read_bytes(), most_pixels)
            raise Pending
        if not (facts := target.read_text()) and not photo.startswith(_ALWAYS_READ):
            raise UnknownFormatError
        width, height, is_opaque = map(int, facts.split())
        if width * height > most_pixels:
            raise TooLargeError
        return PhotoFacts(width, height, is_of_a_camera(photo) and bool(is_opaque))

    def expect(self, reductions: Sequence[Reduction], *, as_files: bool) -> None:
        targets = [self._order_reduction(reduction, as_file=as_files) for reduction in reductions]
        if not all(target.exists() for target in targets):
            raise Pending

    def reduce_photo(self, reduction: Reduction) -> Raster:
        raster = Raster(reduction.width, reduction.height, "RGBA", self._read_result(reduction, as_file=False))
        return raster if raster.data[3::4].strip(b"\xff") else raster.without_alpha()

    def sample_photo(self, reduction: Reduction) -> Raster:
        if not self._order_reduction(reduction, as_file=False).exists():
            # The request starts again after each wait, so the photos that follow it in its folder are ordered too.
            for path in self._list_following(reduction.read())[:_SAMPLES_AT_ONCE]:
                with suppress(OSError, ValueError, TooLargeError):
                    # This refuses a photo that is too large to decode.
                    self._order_size(path.read_bytes(), limits.PICTURE_PIXELS)
                    self._order_reduction(reduction._replace(read=path.read_bytes), as_file=False)
        return self.reduce_photo(reduction)

    def _list_following(self, photo: bytes) -> list[Path]:
        paths = sorted(path for path in self._games.rglob("*") if path.suffix.lower() in PHOTO_SUFFIXES)
        own = [path for path in paths if path.stat().st_size == len(photo) and path.read_bytes() == photo]
        return [path for path in paths if own and path.parent == own[0].parent and path > own[0]]

    def encode_photo(self, reduction: Reduction) -> bytes:
        return self._read_result(reduction, as_file=True)

    def rasterise(self, svg: str) -> Raster:
        require_pack("effects")
        image = self._draw(svg)
        return Raster(image.width, image.height, "RGBA", image.pixels.to_bytes())

    def tidy(self) -> None:
        """Delete the scratch files that are no longer needed. Call this only while no request waits for one."""
        is_full = sum(path.stat().st_size for path in self._made.iterdir()) > _KEPT_BYTES
        for folder in (self._sources, self._made) if is_full else (self._sources,):
            shutil.rmtree(folder)
            folder.mkdir()

    def _read_result(self, reduction: Reduction, *, as_file: bool) -> bytes:
        if not (target := self._order_reduction(reduction, as_file=as_file)).exists():
            raise Pending
        return target.read_bytes()

    def _order_size(self, photo: bytes, most_pixels: int) -> Path:
        width, height = _read_stored_size(photo)
        if width * height > most_pixels:
            raise TooLargeError
        return self._place_order(photo, self._sizes, wanted="size")

    def _order_reduction(self, reduction: Reduction, *, as_file: bool) -> Path:
        wanted = f"image/{'jpeg' if reduction.is_lossy else 'png'}" if as_file else "pixels"
        size = {"width": reduction.width, "height": reduction.height, "crop": reduction.crop, "margin": OUTLINE_MARGIN}
        size |= {"corners": (reduction.corner_radius, CORNER_INSET)}
        darkest = SAVER_DARKEST if reduction.pale else 0
        return self._place_order(
            reduction.read(), self._made, wanted=wanted, darkest=darkest, quality=JPEG_QUALITY / 100, **size
        )

    def _place_order(self, photo: bytes, folder: Path, **order: object) -> Path:
        source = self._sources / hashlib.sha256(photo).hexdigest()
        target = folder / hashlib.sha256(repr((source.name, order)).encode()).hexdigest()
        if not target.exists():
            if not source.exists():
                source.write_bytes(photo)
            self.orders[target] = {"source": str(source), "target": str(target), **order}
        return target


def _read_stored_size(photo: bytes) -> tuple[int, int]:
    """Read the size of a PNG or JPEG without decoding it, and return (0, 0) for any other format.

    A truncated file raises ValueError, because a browser would accept it.
    """
    require_pack("reportlab")
    from reportlab.pdfbase.pdfutils import readJPEGInfo

    try:
        if not photo.startswith(_ALWAYS_READ):
            return 0, 0
        if photo.startswith(b"\x89PNG") and b"IEND" in photo:
            width, height = struct.unpack(">II", photo[16:24])
            return width, height
        if photo.startswith(b"\xff\xd8"):
            width, height, *_ = readJPEGInfo(stream := io.BytesIO(photo))
            if photo.find(b"\xff\xd9", stream.tell()) > 0:
                return width, height
    except Exception as error:  # ReportLab raises several kinds for a damaged file
        raise ValueError(error) from error
    raise ValueError("no whole JPEG or PNG file")
