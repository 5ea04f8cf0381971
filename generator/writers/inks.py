"""Colours for the screen and home printers (RGB), or separated for a press (CMYK)."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from generator.core.messages import Message
from generator.core.problems import Place, make_error
from generator.drawing import palette
from generator.folder.files import File
from generator.folder.values import Cmyk
from generator.host.pixels import Raster


class Inks:
    def __init__(self) -> None:
        self.operator = cache(self._make_operator)

    def _make_operator(self, colour: str) -> str:
        """Return the PDF operator that sets this fill colour. In capitals, it sets the stroke colour."""
        parts = self._convert_colour(colour)
        return " ".join([*(f"{part:.4g}" for part in parts), "rg" if len(parts) == 3 else "k"])

    def colour(self, colour: str) -> Any:
        from reportlab.lib.colors import CMYKColor, Color

        parts = self._convert_colour(colour)
        return (Color if len(parts) == 3 else CMYKColor)(*parts)

    def _convert_colour(self, colour: str) -> tuple[float, ...]:
        return tuple(value / 255 for value in palette.split_channels(colour))

    def image(self, rgb: Raster) -> Raster:
        return rgb


RGB = Inks()


class PressInks(Inks):
    def __init__(self, icc: str, max_ink: int, exact: Iterable[Cmyk] = ()) -> None:
        from generator.host.press import Press

        super().__init__()
        self._exact = {str(colour): tuple(ink / 100 for ink in colour.inks) for colour in exact}
        path = Path(icc)
        self.profile_data = File(path.name, path).read_bytes() if path.is_file() else b""
        try:
            self._press = Press(self.profile_data, max_ink)
        except ValueError as error:
            raise make_error(Place(path.name), Message("icc.invalid")) from error
        self.condition = self._press.description or path.stem

    def image(self, rgb: Raster) -> Raster:
        return self._press.separate(rgb)

    def _convert_colour(self, colour: str) -> tuple[float, ...]:
        if colour in self._exact:
            return self._exact[colour]
        # The profile would build black and greys from four inks, which blurs letters and lines when they misregister.
        red, green, blue = palette.split_channels(colour)
        if palette.is_black(colour):
            return 0, 0, 0, 1
        if red == green == blue:
            return 0, 0, 0, 1 - red / 255
        return tuple(value / 255 for value in self.image(Raster(1, 1, "RGB", bytes((red, green, blue)))).data)
