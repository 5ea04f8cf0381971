"""`new --source`: puts someone's list into a starter, with the layout that `auto` designs for it."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

import tomlkit

from generator.core.file_names import find_unused_name
from generator.core.messages import Message
from generator.core.problems import GameError, OptionError
from generator.folder.game_folder import GAME_FILE
from generator.game.decks.cards import DeckReader
from generator.game.decks.looks import BACK, FRONT
from generator.game.decks.sides import design_layout, make_survey
from generator.game.lists import ListSource
from generator.game.loading import LoadedGame, load_game
from generator.tables.editing import encode_csv

_PICTURES, _TABLE = "pictures", "cards.csv"
_LAYOUT_NAMES = {FRONT: "layout", BACK: "layout-back"}
_LAYOUT_HEAD = (
    "# The look of these cards. A box's place is [left, top, width, height] in mm, and its size is in points.\n"
    '# Later boxes lie over earlier ones. "spielpresse schema --layout" describes every setting.\n'
)


def load_list(source: ListSource, language: str | None) -> LoadedGame:
    """Raises GameError if the list gives no cards. Lesser faults can be mended in the new folder."""
    game = load_game(source, language, with_rules=False)
    if not game.components:
        raise GameError(game.findings)
    return game


def put_list_into(files: Mapping[str, bytes], game: LoadedGame) -> dict[str, bytes]:
    """Gives a starter's files with the list in place of its first deck's table."""
    settings: Any = tomlkit.parse(files[GAME_FILE].decode())
    if not settings.get("deck"):
        raise OptionError(Message("option.source_without_deck"))
    entry, ((key, deck),) = settings["deck"][0], game.settings.decks.items()
    kept = {name: content for name, content in files.items() if name != entry["source"]}
    reader = DeckReader(deck, key, game.sources, game.common)
    table, own = reader.table, _read_used_files(game)
    if table.file:
        entry["source"] = table.file.name
    else:
        rows = (
            [f"{_PICTURES}/{cell}" if name == "image" else cell for name, cell in row.cells.items()]
            for row in table.rows
        )
        own = {f"{_PICTURES}/{name}": content for name, content in own.items()}
        own[_TABLE], entry["source"] = encode_csv([list(table.rows[0].cells), *rows]), _TABLE
    entry.update({"sheet": deck.sheet} if deck.sheet else {})
    entry["size"] = list(deck.size)
    # The roles are written down, so that they stay as they are when the table changes.
    if roles := {role: table.rows[0].headings[column] for role, column in table.roles.items() if role != column}:
        entry["columns"] = tomlkit.inline_table()
        entry["columns"].update(roles)
    for side in (FRONT, BACK) if make_survey(reader.setting).has_back else (FRONT,):
        stems = {PurePosixPath(name).stem for name in (*kept, *own)}
        entry[side] = name = find_unused_name(_LAYOUT_NAMES[side], stems, "-") + ".toml"
        own[name] = (_LAYOUT_HEAD + tomlkit.dumps(design_layout(side, reader.setting))).encode()
    settings["title"] = game.title
    return kept | own | {GAME_FILE: tomlkit.dumps(settings).encode()}


def _read_used_files(game: LoadedGame) -> dict[str, bytes]:
    """The table, and all that its cards show. Drawing them is what finds the pictures that an SVG links to."""
    renderer, folder = game.make_renderer(), game.sources.folder
    for component in game.components:
        for design in (design for piece in component.pieces for design in (piece.front, piece.back) if design):
            renderer.render_face(design, component.size)
    files = (file for file in folder.used_files if file.path.is_relative_to(folder.root) and not file.embedded)
    return {file.name: file.read_bytes() for file in sorted(files, key=lambda file: file.name)}
