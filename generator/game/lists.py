"""A table or a folder of pictures as a game of one deck, with no game.toml."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from generator.core import builtin
from generator.core.problems import BadValueError, GameError
from generator.folder.game_folder import GAME_FILE, GameFolder
from generator.folder.settings import FORMAT
from generator.folder.sizes import parse_size
from generator.folder.toml_files import TomlFile
from generator.game.decks.looks import AUTO
from generator.tables.grids import SPREADSHEETS
from generator.tables.header import Expected, find_header
from generator.tables.headings import guess_language
from generator.tables.picture_folders import has_pictures
from generator.text.markup import escape_markup

if TYPE_CHECKING:
    from generator.templating.layouts.auto.survey import Survey

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", *SPREADSHEETS)
DECK_ID = "cards"
_LONGEST_TITLE = 60
# The share of a wide photo that its frame should show.
_LEAST_SHOWN = 0.6
# Nine, four, four and two of these fit on a sheet of A4.
_SIZES = ("poker", "tarot", "90 x 130", "130 x 185")


class ListSource(NamedTuple):
    path: Path
    sheet: str = ""


def is_list(game: str | Path) -> bool:
    path = Path(game)
    if path.is_file():
        return path.suffix.lower() in TABLE_SUFFIXES and path.name != f"{GAME_FILE}.txt"
    has_settings = any((path / name).exists() for name in (GAME_FILE, f"{GAME_FILE}.txt"))
    return str(game) not in builtin.GAMES and path.is_dir() and not has_settings and has_pictures(path)


def open_list(source: ListSource, language: str | None) -> tuple[GameFolder, TomlFile]:
    """Gives the folder that the list lies in, and settings for it. Its words are taken to be in `language`."""
    path = source.path.resolve()
    is_table = path.is_file()
    folder = GameFolder(path.parent if is_table else path, holds_game=False)
    folder.name = path.stem if is_table else path.name
    if is_table and not language:
        # The deck reports why a table cannot be read.
        with suppress(GameError, BadValueError):
            language = guess_language(
                find_header(folder.read_table(path.name, source.sheet), Expected(is_list=True)).columns
            )
    name = " ".join(re.sub(r"[_-]", " ", folder.name).split())[:_LONGEST_TITLE] or "?"
    title = escape_markup(name[0].upper() + name[1:])
    deck = {"id": DECK_ID, "title": title, "source": path.name if is_table else ".", "sheet": source.sheet}
    data: dict[str, Any] = {"format": FORMAT, "title": title, "language": language or "de"}
    return folder, TomlFile(path.name, "", data | {"deck": [deck | {"template": AUTO, "back": "plain-back"}]})


def choose_size(survey: "Survey") -> str:
    """A playing card, unless a larger one is needed to keep the text readable. Wide photos alone get a wide card."""
    from generator.templating.layouts.auto.planning import BODY_PT, plan_card
    from generator.templating.layouts.auto.stack import Frame

    if not survey.has_body:
        return "poker landscape" if survey.aspect > 1.15 and not survey.has_drawings else "poker"
    for name in _SIZES:
        plan = plan_card(survey, Frame(parse_size(name), "rectangle"))
        photo = plan.boxes["feature"] if survey.aspect and not survey.has_drawings else None
        shows_photo = (
            not photo or min(survey.aspect, 1.5) * photo.height / photo.width > _LEAST_SHOWN or survey.aspect < 1
        )
        if plan.fits and plan.points >= BODY_PT and shows_photo:
            break
    return name
