"""JPEG and PNG pictures: upright, in sRGB, and no larger than the print needs."""

import copy
from functools import cached_property

from generator.machine import pixels
from generator.messages import Message
from generator.problems import BadValueError
from generator.project import limits


class Photo:
    def __init__(self, data: bytes, name: str) -> None:
        self.name, self.is_jpeg = name, pixels.is_jpeg(data)
        self._data, self._is_pale = data, False
        self._encoded = 0, b""
        try:
            self.width, self.height = pixels.backend().photo_size(data, limits.PICTURE_PIXELS)
        except pixels.TooLargeError:
            raise BadValueError(Message("picture.too_large", name=name, limit=limits.PICTURE_PIXELS // 10**6)) from None
        except ValueError as error:
            raise BadValueError(Message("picture.unreadable", name=name)) from error

    @cached_property
    def pale(self) -> "Photo":
        """For the ink saver."""
        photo = copy.copy(self)
        photo._is_pale, photo._encoded = True, (0, b"")
        return photo

    def reduction(self, width: int) -> pixels.Reduction:
        """At most `width` pixels wide."""
        shrink = min(1.0, width / self.width)
        size = max(1, round(self.width * shrink)), max(1, round(self.height * shrink))
        return pixels.Reduction(self._data, *size, self._is_pale)

    def encoded(self, width: int) -> tuple[str, bytes]:
        """The media type and the bytes."""
        if self._encoded[0] != width:
            self._encoded = width, pixels.backend().photo_file(self.reduction(width))
        return f"image/{'jpeg' if self.is_jpeg else 'png'}", self._encoded[1]
