"""What the cells of a list hold, and which of them a player would take for the same."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from generator.drawing import framing
from generator.tables import contents
from generator.tables.picture_folders import make_picture_title
from generator.tables.reading import Row
from generator.text import markup

# A space counts only between digits, since "1 1/2" is not "11/2".
_IDLE_SPACE = re.compile(r"(?<!\d) | (?!\d)")
# A hyphen between letters, and a full stop after the last. Elsewhere they may be a minus or Morse code.
_IDLE_SIGN = re.compile(r"(?<=[^\W\d])(?:-(?=[^\W\d])|\.$)")


def list_cells(rows: Iterable[Row], column: str) -> list[str]:
    return [row.cells[column] for row in rows]


def holds_pictures(rows: Iterable[Row], column: str) -> bool:
    return contents.holds_mostly(list_cells(rows, column), contents.is_picture)


def is_varied(cells: Sequence[str]) -> bool:
    """Whether most rows have a value of their own."""
    return 2 * len({contents.make_key(cell) for cell in cells if cell}) > len(cells)


def remove_markup(text: str) -> str:
    return "".join(f"{{{span.text}}}" if span.is_icon else span.text for span in markup.parse(text))


def make_text_key(text: str) -> str:
    """Returns one spelling for texts that read alike. "Maße" and "Masse" stay two, and so do "2³" and "23".

    Capitals, emphasis, spaces, hyphens, invisible characters and a closing full stop make no difference.
    """
    visible = (sign for sign in remove_markup(text) if sign != "\ufe0f" and unicodedata.category(sign) != "Cf")
    words = unicodedata.normalize("NFC", "".join(visible)).lower().split()
    return _IDLE_SIGN.sub("", _IDLE_SPACE.sub("", " ".join(words)))


def is_camera_name(title: str) -> bool:
    text = remove_markup(title)
    return bool(text) and not make_picture_title(PurePosixPath(text).stem if contents.is_picture(text) else text)


def name_picture(link: str) -> str:
    return PurePosixPath(framing.split_link(link)[0]).stem
