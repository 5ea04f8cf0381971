"""Starting, opening, renaming, copying and deleting games."""

import io
import shutil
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
from generator.host.storage import report_file_errors, write_all
from generator.studio import wording
from generator.studio.history import HIDDEN, Step
from generator.studio.library import Library
from generator.studio.records import LOOK
from generator.studio.routes.games import redraw_picture
from generator.studio.routing import Answer, Request, route
from generator.studio.workspace import IDENTITY, read_identity

# Holds the name of the starter that a game was made from, which its own name no longer tells once it is renamed.
_STARTER = f"{HIDDEN}/starter"
# The names that its folder has had, one a line, by which an old address still finds the game.
_FORMER_NAMES = f"{HIDDEN}/former-names"
_USUAL_COVER, _COVER_PIXELS = "events/surprise", 1200


@route("GET", "start")
def start(library: Library, request: Request) -> dict[str, Any]:
    return {
        "language": request.language,
        "words": wording.load_words(request.language),
        "starters": [describe_starter(name, folder, request.language) for name, folder in library.starters.items()],
        "games": [describe_game(library.root / name) for name in library.list_names()],
        "deleted": [describe_game(folder) for folder in library.list_deleted()],
        "first": library.first,
        "folder": str(library.root),
    }


def describe_game(folder: Path) -> dict[str, object]:
    name = folder.name
    entry: dict[str, object] = {"name": name, "title": name, "group": "", "cover": "", "identity": "", "starter": ""}
    with suppress(GameError, OSError):
        entry["changed"] = folder.stat().st_mtime * 1000
        entry["identity"] = read_identity(folder)
        entry["starter"] = _read_note(folder, _STARTER)
        entry["former_names"] = _read_note(folder, _FORMER_NAMES).splitlines()
        settings, _ = open_game(folder)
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
    return mark_new_game(folder, name)


@route("POST", "archives")
def open_archive(library: Library, request: Request) -> dict[str, str]:
    name = request.upload.name or "game.zip"
    folder = library.find_free_folder(PurePath(name).stem)
    archives.unpack(io.BytesIO(request.upload.content), name, folder)
    return mark_new_game(folder)


@route("POST", "games/{name}/copy")
def copy(library: Library, request: Request, name: str) -> dict[str, str]:
    """Without a `title`, the copy keeps the game's."""
    with (workspace := library.open_workspace(name)).lock:
        title = request.values.get("title", "").strip()
        changes = change_settings(GameFolder(workspace.root), {("title",): title}) if title else {}
        folder = library.find_free_folder(title or name)
        new_game(folder, workspace.root, {file.name: content for file, content in changes.items()})
    return mark_new_game(folder, _read_note(workspace.root, _STARTER))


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
    _note_former_name(folder, name)
    return {"name": folder.name}


@route("DELETE", "games/{name}")
def delete(library: Library, request: Request, name: str) -> dict[str, str]:
    _note_former_name(folder := library.delete(name), name)
    return {"name": folder.name}


@route("DELETE", "games/{name}/files")
def erase(library: Library, request: Request, name: str) -> dict[str, str]:
    """For a browser whose storage is too full to move the game."""
    library.erase(name)
    return {}


@route("POST", "games/{name}/deleted")
def restore(library: Library, request: Request, name: str) -> dict[str, str]:
    """`name` is the one that the game has among the deleted."""
    deleted = library.find_deleted(name)
    *_, wish = name, *_read_note(deleted, _FORMER_NAMES).splitlines()
    with report_file_errors(deleted):
        deleted.rename(folder := library.find_free_folder(wish))
    return {"name": folder.name}


@route("DELETE", "games/{name}/deleted")
def erase_deleted(library: Library, request: Request, name: str) -> dict[str, str]:
    with report_file_errors(deleted := library.find_deleted(name)):
        shutil.rmtree(deleted)
    return {}


def _note_former_name(folder: Path, name: str) -> None:
    # The game has moved, and a folder that cannot be written must not make that look as if it had failed.
    with suppress(GameError):
        notes = f"{_read_note(folder, _FORMER_NAMES)}{name}\n"
        write_all([(GameFolder(folder).locate_for_writing(_FORMER_NAMES).path, notes.encode())])


def mark_new_game(folder: Path, starter: str = "") -> dict[str, str]:
    write_all([(folder / IDENTITY, uuid4().bytes), (folder / _STARTER, starter.encode())])
    return {"name": folder.name}


def _read_note(folder: Path, name: str) -> str:
    file = GameFolder(folder).locate_for_writing(name)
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
