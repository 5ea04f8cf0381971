"""Where the files that ship with spielpresse are, and which kinds of game and starters are among them."""

import pkgutil
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds both folders inside the package; a checkout has them beside it.
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

TEMPLATES = _ROOT / "templates"
DATA = _ROOT / "data"
STARTER_FILE = "starter.toml"
# The folder in a kind's package with what it adds to the studio's page.
KIND_PAGE = "page"


class Starter(NamedTuple):
    """The contents of starter.toml. A game in data/ that has this file is offered as a start for new games."""

    # The studio shows the lowest first.
    position: int
    # For each language: the starter's `title` and `text`, and the name of the `folder` that a new game gets. A
    # game that can be made of any list also has a `list_title` and a `list_text`, which say nothing of its sample.
    words: Mapping[str, Mapping[str, str]]
    # The picture to show if the game has no cover of its own.
    cover: str = ""
    # If this is not 0, the game is ready to play: commands know it by name, and `site` offers such games in this
    # order.
    ready_position: int = 0
    # Whether `build` prints it when no game is named.
    is_default: bool = False
    # The cover of a game that is made of someone's own list, if the starter's cover shows its sample.
    list_cover: str = ""


def _find_starters() -> dict[str, Starter]:
    files = sorted(DATA.glob(f"*/{STARTER_FILE}"))
    found = {file.parent.name: Starter(**tomllib.loads(file.read_text(encoding="utf-8"))) for file in files}
    return dict(sorted(found.items(), key=lambda item: item[1].position))


@cache
def find_kinds() -> dict[str, Path]:
    """Returns the folder of each kind of game by its name, without importing any of them."""
    folder = PACKAGE / "kinds"
    return {module.name: folder / module.name for module in pkgutil.iter_modules([str(folder)])}


STARTERS = _find_starters()
READY_GAMES = tuple(
    sorted((name for name in STARTERS if STARTERS[name].ready_position), key=lambda name: STARTERS[name].ready_position)
)
GAMES = tuple(name for name in READY_GAMES if STARTERS[name].is_default)
