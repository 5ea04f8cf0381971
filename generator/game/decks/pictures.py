"""What is known of a picture before it is drawn."""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterable
from contextlib import suppress

from generator.core.problems import BadValueError, GameError
from generator.drawing.framing import Framing, split_link
from generator.drawing.photos import Photo
from generator.folder.files import File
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


def make_picture_keys(links: Iterable[str], folder: GameFolder) -> dict[str, Hashable]:
    """Gives equal keys to links that show the same part of the same picture, whatever its file is called."""
    files: dict[str, File] = {}
    for link in filter(None, links):
        # A missing picture has its error already.
        with suppress(BadValueError):
            files[link] = folder.picture(split_link(link)[0])
    sizes = {file.name: _measure_file(file) for file in files.values()}
    uses, keys = Counter(sizes.values()), {}
    for link, file in files.items():
        content = file.name
        # Photos are large, and the studio checks at every keystroke. Only files of one size can be equal.
        if uses[sizes[file.name]] > 1:
            with suppress(GameError, BadValueError):
                content = hashlib.sha256(file.read_bytes()).hexdigest()
        keys[link] = content, split_link(link)[1] or Framing()
    return {"": "", **keys}


def _measure_file(file: File) -> int:
    with suppress(OSError):
        return file.path.stat().st_size
    return 0
