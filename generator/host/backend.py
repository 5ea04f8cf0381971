"""Chooses who makes pixels: Pillow and resvg, unless a browser's worker has put itself in their place."""

from generator.host.pixels import Pixels

_chosen: Pixels | None = None


def use_pixels(pixels: Pixels) -> None:
    global _chosen
    _chosen = pixels


def get_pixels() -> Pixels:
    if _chosen:
        return _chosen
    # Imported late, since a game of plain vectors never needs Pillow.
    from generator.host import native_pixels

    return native_pixels
