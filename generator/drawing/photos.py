"""Pictures made of pixels: upright, in sRGB, and no larger than the print needs."""

import copy
import hashlib
from collections.abc import Callable
from functools import cached_property

from generator.core import limits
from generator.core.geometry import Polygons, Rect, Size
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.drawing import corners
from generator.host import backend, pixels

# A copy from `rewrite` ends with this and its original's digest, after the picture's data, where no viewer looks.
_COPY_OF = b"\nspielpresse copy of "


class Photo:
    """Its file is read again when it is needed, so that hundreds of them never lie in memory together."""

    def __init__(self, read: Callable[[], bytes], name: str) -> None:
        self.name, self._read, self._is_pale = name, read, False
        self._encoded, self._corner_radius = (0, b""), 0.0
        self.crop = pixels.Crop()
        self._whole: Photo | None = None
        self._parts: dict[pixels.Crop, Photo] = {}
        self.file_digest = hashlib.sha256(data := read()).hexdigest()
        # What a reprint knows it by. A copy that `rewrite` has made keeps the digest of its original.
        self.digest = data[-64:].decode("latin-1") if data.endswith(_COPY_OF, 0, -64) else self.file_digest
        try:
            self.width, self.height, self.is_lossy = backend.get_pixels().measure_photo(data, limits.PICTURE_PIXELS)
        except pixels.TooLargeError:
            raise BadValueError(Message("picture.too_large", name=name, limit=limits.PICTURE_PIXELS // 10**6)) from None
        except pixels.SeveralPagesError:
            raise BadValueError(Message("picture.several_pages", name=name)) from None
        except pixels.UnknownFormatError:
            raise BadValueError(Message("picture.not_in_browser", name=name)) from None
        except ValueError as error:
            raise BadValueError(Message("picture.unreadable", name=name)) from error

    @cached_property
    def pale(self) -> "Photo":
        """The photo in light greys, for the ink saver."""
        photo = self._copy()
        photo._is_pale, photo.digest = True, f"pale {self.digest}"
        return photo

    @cached_property
    def with_filled_corners(self) -> "Photo":
        """For finished art. It is the photo itself unless its corners are rounded off in white or transparent."""
        whole = pixels.Reduction(self._read, corners.SAMPLE_PIXELS, corners.SAMPLE_PIXELS, False, False, pixels.Crop())
        radius = corners.find_corner_radius(backend.get_pixels().sample_photo(whole), Size(self.width, self.height))
        if not radius:
            return self
        photo = self._copy()
        photo._corner_radius, photo.digest = radius, f"filled {self.digest}"
        return photo

    @property
    def box(self) -> Rect:
        """Where it lies in the whole photo, in that one's pixels."""
        return Rect(self.crop.box.x * self.whole.width, self.crop.box.y * self.whole.height, self.width, self.height)

    def cut_to(self, box: Rect, outlines: tuple[Polygons, ...]) -> "Photo":
        """The part of a whole photo that lies in `box` and inside all of the outlines, which are in its pixels."""
        width, height = self.width, self.height
        area = tuple(tuple(tuple((x / width, y / height) for x, y in part) for part in own) for own in outlines)
        shares = Rect(box.x / width, box.y / height, box.width / width, box.height / height)
        return self.cut(pixels.Crop(shares, (area,) if area else ()))

    def cut(self, crop: pixels.Crop) -> "Photo":
        """Return a part of a whole photo. Equal parts are one object, so that a file stores them once."""
        if crop == self.crop:
            return self
        if crop not in self._parts:
            part = self._parts[crop] = self._copy()
            part.crop, part._whole = crop, self
            part.width, part.height = round(crop.box.width * self.width), round(crop.box.height * self.height)
        return self._parts[crop]

    @property
    def whole(self) -> "Photo":
        return self._whole or self

    def _copy(self) -> "Photo":
        photo = copy.copy(self)
        photo._encoded, photo._parts = (0, b""), {}
        for derived in ("pale", "with_filled_corners"):
            vars(photo).pop(derived, None)
        return photo

    def plan_reduction(self, width: int) -> pixels.Reduction:
        """Describe the photo as it is printed, at most `width` pixels wide."""
        shrink = min(1.0, width / self.width)
        size = max(1, round(self.width * shrink)), max(1, round(self.height * shrink))
        return pixels.Reduction(self._read, *size, self._is_pale, self.is_lossy, self.crop, self._corner_radius)

    def encode(self, width: int) -> tuple[str, bytes]:
        """Return the media type and the bytes of a file that is at most `width` pixels wide."""
        if (kept := self._encoded)[0] != width:
            kept = self._encoded = width, backend.get_pixels().encode_photo(self.plan_reduction(width))
        return f"image/{'jpeg' if self.is_lossy else 'png'}", kept[1]

    def rewrite(self) -> bytes:
        """Return a file to pass on: JPEG or PNG in its full resolution, without the camera's metadata."""
        return self.encode(self.width)[1] + _COPY_OF + self.digest.encode("latin-1")
