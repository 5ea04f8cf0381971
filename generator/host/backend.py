"""Chooses the `Pixels` implementation: Pillow and resvg, unless the browser's worker has set its own."""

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
