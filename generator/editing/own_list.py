"""Puts someone's list into a starter, in place of the starter's sample."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

import tomlkit

from generator.core import builtin
from generator.core.file_names import find_unused_name
from generator.core.messages import Message
from generator.core.problems import Findings, GameError, OptionError
from generator.editing.starting import read_game
from generator.folder.game_folder import GAME_FILE, GameFolder
from generator.folder.settings import Deck, ListSettings
from generator.game.decks.cards import DeckReader
from generator.game.decks.looks import AUTO, BACK, FRONT
from generator.game.decks.sides import design_layout, make_survey
from generator.game.decks.table import DeckTable, read_deck_table
from generator.game.lists import DECK_ID, ListSource
from generator.game.loading import LoadedGame, load_game, open_game
from generator.tables.editing import encode_csv
from generator.tables.headings import GERMAN_NAMES, make_column_name
from generator.templating.layouts.writing import write_layout

_PICTURES, _TABLE, _TRANSLATIONS = "pictures", "cards.csv", "translations/"
# What of a game's look goes along with its list. The colours and the cover are the starter's.
_KEPT_OF_LOOK = ("group", "logo")
_LAYOUT_NAMES = {FRONT: "layout", BACK: "layout-back"}


def load_list(source: ListSource, language: str | None) -> LoadedGame:
    """Raises GameError if the list gives no cards. Lesser faults can be mended in the new folder."""
    return _refuse_empty(load_game(source, language, with_rules=False))


def load_deck_as_list(root: Path, deck: Deck) -> LoadedGame:
    """Loads one deck of a game as a game of its own, which prints every column."""

    def keep_only_deck(data: dict[str, Any], _folder: GameFolder) -> None:
        table = {"id": DECK_ID, FRONT: AUTO, **deck.model_dump(include={"source", "sheet", "notes", "columns"})}
        look = {name: value for name, value in data.get("look", {}).items() if name in _KEPT_OF_LOOK}
        for name in data.keys() - {"format", "title", "language"}:
            del data[name]
        data.update(look=look, deck=[table])

    return _refuse_empty(load_game(root, edit=keep_only_deck, with_rules=False))


def _refuse_empty(game: LoadedGame) -> LoadedGame:
    if not game.components:
        raise GameError(game.findings)
    return game


def put_list_into(starter: Path, game: LoadedGame, title: str = "") -> dict[str, bytes]:
    """Gives a starter's files with the list in place of its kind's list, or else of its first deck's table."""
    files, kind = read_game(starter, game.settings.language), next(iter(open_game(starter)[0].lists.items()), None)
    settings: Any = tomlkit.parse(files[GAME_FILE].decode())
    if not kind and not settings.get("deck"):
        raise OptionError(Message("option.source_without_deck"))
    entry, ((key, deck),) = settings[kind[0][0]] if kind else settings["deck"][0], game.settings.decks.items()
    # The starter's translations would offer the game in a language that the list is not in.
    kept = {name: own for name, own in files.items() if name != entry["source"] and not name.startswith(_TRANSLATIONS)}
    table = read_deck_table(deck, key, game.sources, Findings())
    source, own = _copy_list(game, table, {name.casefold() for name in kept})
    for name in ("sheet", "notes", "columns", *(kind[1].about_sample if kind else ())):
        entry.pop(name, None)
    entry["source"] = source
    entry.update({name: value for name, value in (("sheet", deck.sheet), ("notes", list(deck.notes))) if value})
    if roles := _keep_chosen_roles(deck, kind[1]) if kind else _name_roles(table):
        entry["columns"] = tomlkit.inline_table()
        entry["columns"].update(roles)
    if not kind:
        entry["size"] = list(deck.size)
        for side, layout in _design_layouts(game).items():
            stems = {PurePosixPath(name).stem for name in (*kept, *own)}
            entry[side] = name = find_unused_name(_LAYOUT_NAMES[side], stems, "-") + ".toml"
            own[name] = layout
    settings["title"] = title or game.title
    settings.pop("subtitle", None)
    if (offer := builtin.STARTERS.get(starter.name)) and offer.list_cover:
        settings["look"]["cover"] = offer.list_cover
    for name in (name for name in _KEPT_OF_LOOK if getattr(game.settings.look, name)):
        settings.setdefault("look", {})[name] = getattr(game.settings.look, name)
    return kept | own | {GAME_FILE: tomlkit.dumps(settings).encode()}


def _copy_list(game: LoadedGame, table: DeckTable, taken: set[str]) -> tuple[str, dict[str, bytes]]:
    """Gives the name of the list's table, and the files of the table and its pictures."""
    own = _read_used_files(game)
    if table.file:
        path = PurePosixPath(table.file.name)
        content = own.pop(table.file.name)
    else:
        path, pictures = PurePosixPath(_TABLE), {row["image"] for row in table.rows}
        # A folder that is printed as it is holds nothing but the pictures. They get a folder in the new game.
        folder = f"{_PICTURES}/" if isinstance(game.source, ListSource) else ""
        rows = ([folder + cell if cell in pictures else cell for cell in row.cells.values()] for row in table.rows)
        own = {folder + name: content for name, content in own.items()}
        content = encode_csv([list(table.rows[0].cells), *rows])
    stems = {name.removesuffix(path.suffix.casefold()) for name in taken}
    stem = str(path.with_suffix(""))
    name = (find_unused_name(stem.casefold(), stems, "-") if stem.casefold() in stems else stem) + path.suffix
    return name, own | {name: content}


def _name_roles(table: DeckTable) -> Mapping[str, str]:
    """A deck's roles are written down, so that they stay as they are when the table changes."""
    return {role: table.rows[0].headings[column] for role, column in table.roles.items() if role != column}


def _keep_chosen_roles(deck: Deck, settings: ListSettings) -> Mapping[str, str]:
    """A column that the kind reads by name, such as "Wirkung", gives up the role that it had in the deck."""
    names = {role: make_column_name(heading) for role, heading in deck.columns.items()}
    return {
        role: deck.columns[role]
        for role, name in names.items()
        if GERMAN_NAMES.get(name, name) not in settings.own_columns and name not in settings.own_columns
    }


def _design_layouts(game: LoadedGame) -> dict[str, bytes]:
    """The layouts that `auto` designs for the list, as files to edit."""
    ((key, deck),) = game.settings.decks.items()
    setting = DeckReader(deck, key, game.sources, game.common).setting
    sides = (FRONT, BACK) if make_survey(setting).has_back else (FRONT,)
    return {side: write_layout(design_layout(side, setting)).encode() for side in sides}


def _read_used_files(game: LoadedGame) -> dict[str, bytes]:
    """The table, and all that its cards show. Drawing them is what finds the pictures that an SVG links to."""
    renderer, folder = game.make_renderer(), game.sources.folder
    for component in game.components:
        for design in (design for piece in component.pieces for design in (piece.front, piece.back) if design):
            renderer.render_face(design, component.size)
    files = (file for file in folder.used_files if file.path.is_relative_to(folder.root) and not file.embedded)
    return {file.name: file.read_bytes() for file in sorted(files, key=lambda file: file.name)}
