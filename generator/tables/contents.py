"""What the cells of a column hold: numbers, pictures or colours."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress

from generator.core import builtin
from generator.core.cells import get_original
from generator.core.problems import BadValueError
from generator.folder.game_folder import PICTURE_SUFFIXES
from generator.folder.values import make_slug, parse_hex_colour

_NUMBER = re.compile(r"[-+−]?\d[\d.,' ]*+\s*[%€$£]?")
_ART_FOLDERS = sorted(folder.name for folder in (builtin.TEMPLATES / "art").iterdir())
_BUILT_IN_PICTURE = re.compile(rf"({'|'.join(map(re.escape, _ART_FOLDERS))})/[a-z0-9-]+")
# Everyday names print in the palette's colours, which are softer than those of CSS.
_COLOUR_NAMES = {
    "#e2493b": "rot red",
    "#2c8cc9": "blau blue",
    "#4db3e6": "hellblau light-blue",
    "#3d5c99": "dunkelblau dark-blue",
    "#55a84f": "gruen green",
    "#b5d97a": "hellgruen light-green",
    "#3a8545": "dunkelgruen dark-green",
    "#ffd23f": "gelb yellow",
    "#f58a2e": "orange",
    "#8d6fc2": "lila violett purple violet",
    "#f5a3b5": "rosa pink",
    "#8f5b30": "braun brown",
    "#96938e": "grau grey gray",
    "#403c40": "schwarz black",
    "#ffffff": "weiss white",
    "#40c4c0": "tuerkis turquoise",
    "#c4c1b8": "silber silver",
    "#f2b021": "gold",
}
_NAMED_COLOURS = {name: colour for colour, names in _COLOUR_NAMES.items() for name in names.split()}


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(get_original(cell).strip()))


def is_picture(cell: str) -> bool:
    return cell.lower().endswith(PICTURE_SUFFIXES) or bool(_BUILT_IN_PICTURE.fullmatch(cell))


def read_colour(cell: str) -> str:
    """The colour that a cell names in German, in English or as CSS does, or "" if it names none."""
    with suppress(BadValueError):
        return _NAMED_COLOURS.get(make_slug(text := get_original(cell)[:60])) or parse_hex_colour(text)
    return ""


def holds_mostly(cells: Iterable[str], is_of_kind: Callable[[str], object]) -> bool:
    """Whether more than half of the filled cells are of this kind, so that one slip does not change a column's role."""
    filled = [cell for cell in cells if cell]
    return 2 * sum(bool(is_of_kind(cell)) for cell in filled) > len(filled)


def make_key(cell: str) -> str:
    """One spelling for a category's name, however it was typed in a row."""
    return " ".join(unicodedata.normalize("NFKC", get_original(cell)).casefold().split()).rstrip(".")
