"""Separates RGB pixels into CMYK. This is not available in a browser."""

import io
from functools import cached_property
from typing import Any

from PIL import Image, ImageCms, ImageMath

from generator.host.native_pixels import as_image, as_raster
from generator.host.pixels import Raster


class Press:
    def __init__(self, icc_profile: bytes, max_ink: int) -> None:
        """Raises ValueError unless the ICC profile describes a CMYK press."""
        self._limit = max_ink * 255 // 100
        try:
            self._profile = ImageCms.ImageCmsProfile(io.BytesIO(icc_profile))
        except OSError as error:
            raise ValueError(error) from error
        if (self._profile.profile.xcolor_space, self._profile.profile.device_class) != ("CMYK", "prtr"):
            raise ValueError(self._profile.profile.device_class)
        self.description = self._profile.profile.profile_description

    def separate(self, rgb: Raster) -> Raster:
        return as_raster(self._limit_ink(self._transform.apply(as_image(rgb))))

    @cached_property
    def _transform(self) -> Any:
        # NOCACHE turns off the transform's cache of the last pixel, which is not safe in threads.
        return ImageCms.buildTransform(
            ImageCms.createProfile("sRGB"), self._profile, "RGB", "CMYK",
            ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE,
        )  # fmt: skip

    def _limit_ink(self, image: Image.Image) -> Image.Image:
        """Take any excess ink evenly from C, M and Y, since a profile may allow more than the shop does."""
        *colours, black = image.split()
        room = ImageMath.lambda_eval(lambda v: self._limit - v["k"], k=black)
        total = ImageMath.lambda_eval(
            lambda v: v["max"](v["c"] + v["m"] + v["y"], v["room"]), room=room, **dict(zip("cmy", colours, strict=True))
        )
        reduced = [
            ImageMath.lambda_eval(lambda v: v["ink"] * v["room"] / v["total"], ink=ink, room=room, total=total).convert(
                "L"
            )
            for ink in colours
        ]
        return Image.merge("CMYK", (*reduced, black))
