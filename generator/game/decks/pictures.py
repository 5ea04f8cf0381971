"""What a layout needs to know of a picture before it is drawn."""

from contextlib import suppress

from generator.core.problems import BadValueError, GameError
from generator.drawing.framing import split_link
from generator.drawing.photos import Photo
from generator.folder.game_folder import GameFolder
from generator.svg.source import Source

# These built-in drawings are whole scenes, which fill a frame as a photo does.
_SCENES = "art/lodgings/"


def is_drawing(link: str, folder: GameFolder) -> bool:
    """Whether it is an object on no ground, which must not be cropped. A missing one is reported when it is drawn."""
    with suppress(BadValueError):
        name = folder.picture(split_link(link)[0]).name if link else ""
        return name.lower().endswith(".svg") and not name.startswith(_SCENES)
    return False


def measure_aspect(link: str, folder: GameFolder) -> float:
    """The picture's width over its height, or 0 if it cannot be read."""
    with suppress(BadValueError, GameError):
        file = folder.picture(link)
        is_svg = file.name.lower().endswith(".svg")
        picture = Source(file.read_bytes(), file.place()).box if is_svg else Photo(file.read_bytes, file.name)
        return picture.width / picture.height
    return 0
