"""Starting, opening, renaming, copying and deleting games."""

import io
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any
from uuid import uuid4

from generator.core import builtin
from generator.core.file_names import make_safe_name
from generator.core.messages import LANGUAGES, Message
from generator.core.problems import BadValueError, GameError, suggest_name
from generator.editing import archives
from generator.editing.settings_form import change_settings
from generator.editing.starting import new_game
from generator.folder.game_folder import GameFolder
from generator.game.loading import load_game, open_game
from generator.host.packs import require_pack
from generator.host.storage import write_all
from generator.studio import wording
from generator.studio.history import HIDDEN, Step
from generator.studio.library import Library
from generator.studio.records import LOOK
from generator.studio.routes.games import redraw_picture
from generator.studio.routing import Answer, Request, route
from generator.studio.workspace import IDENTITY, read_identity

# A deleted game is only moved here. A browser does not store this folder.
DELETED = ".deleted"
# Holds the name of the starter that a game was made from, which its own name no longer tells once it is renamed.
_STARTER = f"{HIDDEN}/starter"
_USUAL_COVER, _COVER_PIXELS = "events/surprise", 1200


@route("GET", "start")
def start(library: Library, request: Request) -> dict[str, Any]:
    return {
        "language": request.language,
        "words": wording.load_words(request.language),
        "starters": [describe_starter(name, folder, request.language) for name, folder in library.starters.items()],
        "games": [describe_game(library, name) for name in library.list_names()],
        "first": library.first,
        "folder": str(library.root),
    }


def describe_game(library: Library, name: str) -> dict[str, str]:
    entry = {"name": name, "title": name, "group": "", "cover": "", "identity": "", "starter": ""}
    with suppress(GameError):
        entry["identity"] = read_identity(library.root / name)
        entry["starter"] = _read_starter(library.root / name)
        settings, _ = open_game(library.root / name)
        entry |= {"title": settings.title, "group": settings.look.group, "cover": settings.look.cover}
    return entry


@route("GET", "starters/{name}/cover")
def draw_cover(library: Library, request: Request, name: str) -> Answer:
    game = load_game(_find_starter(library, name), with_rules=False)
    starter = builtin.STARTERS.get(name)
    cover = game.settings.look.cover or (starter and starter.cover) or _USUAL_COVER
    return redraw_picture(game, cover, _COVER_PIXELS)._replace(is_lasting=True)


@route("POST", "games")
def create(library: Library, request: Request) -> dict[str, str]:
    source = _find_starter(library, name := request.values["starter"])
    folder = library.find_free_folder(describe_starter(name, source, request.language)["folder"])
    new_game(folder, source, {}, request.language)
    return _mark_new_game(folder, name)


@route("POST", "archives")
def open_archive(library: Library, request: Request) -> dict[str, str]:
    name = request.upload.name or "game.zip"
    folder = library.find_free_folder(PurePath(name).stem)
    archives.unpack(io.BytesIO(request.upload.content), name, folder)
    return _mark_new_game(folder)


@route("POST", "games/{name}/copy")
def copy(library: Library, request: Request, name: str) -> dict[str, str]:
    with (workspace := library.open_workspace(name)).lock:
        new_game(folder := library.find_free_folder(name), workspace.root, {})
    return _mark_new_game(folder, _read_starter(workspace.root))


@route("POST", "games/{name}/rename")
def rename(library: Library, request: Request, name: str) -> dict[str, str]:
    """Changes the game's title, and renames its folder too, because downloads are named after the folder."""
    with (workspace := library.open_workspace(name)).lock:
        title = request.values["title"].strip()
        step = Step(action="change", part=LOOK, field="title")
        workspace.history.save_planned(lambda: (change_settings(GameFolder(workspace.root), {("title",): title}), step))
    if make_safe_name(title).casefold() == name.casefold():
        return {"name": name}
    library.move(name, folder := library.find_free_folder(title))
    return {"name": folder.name}


@route("DELETE", "games/{name}")
def delete(library: Library, request: Request, name: str) -> dict[str, str]:
    library.move(name, library.find_free_folder(name, DELETED))
    return {}


def _mark_new_game(folder: Path, starter: str = "") -> dict[str, str]:
    write_all([(folder / IDENTITY, uuid4().bytes), (folder / _STARTER, starter.encode())])
    return {"name": folder.name}


def _read_starter(folder: Path) -> str:
    file = GameFolder(folder).locate_for_writing(_STARTER)
    return file.read_bytes().decode(errors="replace") if file.path.is_file() else ""


def _find_starter(library: Library, name: str) -> Path:
    if name not in library.starters:
        raise BadValueError(Message("game.unknown", hint=suggest_name(name, library.starters)))
    require_pack(f"starter-{name}")
    return library.starters[name]


def describe_starter(name: str, folder: Path, language: str) -> dict[str, str]:
    if folder.is_relative_to(builtin.DATA):
        words = builtin.STARTERS[folder.name].words
        return {"name": name, **(words.get(language) or words[LANGUAGES[0]])}
    settings, _ = open_game(folder)
    return {"name": name, "title": settings.title, "folder": name, "text": settings.look.group or settings.subtitle}
