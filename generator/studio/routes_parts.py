"""Changes to a game as a whole: decks and rules that come and go, uploads, undo, and edits that have vanished."""

import math
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePath
from typing import Any

import tomlkit

from generator.faces import fonts
from generator.faces.photos import Photo
from generator.games.game_fonts import FONT_FOLDER, printable
from generator.geometry import MAX_BLEED, MM_PER_INCH
from generator.jobs.archives import upload_name
from generator.jobs.options import Options, chosen_profile
from generator.jobs.pictures import suffix_of
from generator.machine.storage import write_all
from generator.messages import Message
from generator.problems import BadValueError, GameError
from generator.project import limits
from generator.project.folder import PICTURE_SUFFIXES
from generator.project.forms import Changes, unused
from generator.project.table_editing import csv_bytes
from generator.studio import records, wording
from generator.studio.history import Step
from generator.studio.merging import retraced, vanished
from generator.studio.routing import RefusalError, Request, route
from generator.studio.settings_form import settings_changed, settings_edited
from generator.studio.workspace import Workspace
from generator.writers.file_names import safe_name

# Enough for a logo on the board, in a game of small pieces.
_LEAST_PHOTO_MM = 100


@route("POST", "games/{game}/{direction:undo|redo}")
def undo_or_redo(workspace: Workspace, request: Request, direction: str) -> dict[str, object]:
    """With `merge`, an edit is also taken back in a file whose other cells have changed since."""

    def by_cell(step: Step, side: int) -> Changes | None:
        with suppress(GameError, BadValueError):
            if "merge" in request.values and (form := records.form_of(workspace.game(), step.part)):
                return retraced(form, step, side)
        return None

    step = (workspace.history.undo if direction == "undo" else workspace.history.redo)(by_cell)
    return {
        "status": workspace.status(),
        "step": step and step.model_dump(include={"action", "part", "index", "card", "field"}),
    }


@route("POST", "games/{game}/vanished/{action:restore|dismiss}")
def settle(workspace: Workspace, request: Request, action: str) -> dict[str, object]:
    losses = list(vanished(workspace.history, records.readable_forms(workspace.game()))) if action == "restore" else []
    for loss in reversed(losses):
        step = Step(action="restore", part=loss.part, card=loss.card)
        if loss.index is None:
            form = records.editables(workspace.game())[loss.part].form()
            loss.index = len(form.lines)
            workspace.history.save(form.added(loss.index - 1, name=loss.card), step)
        form = records.editables(workspace.game())[loss.part].form()
        values = {field.name: loss.values[field.name] for field in form.fields(loss.index) if field.name in loss.values}
        workspace.history.save(form.changed(loss.index, values), step.model_copy(update={"index": loss.index}))
    workspace.history.settle()
    return {"status": workspace.status()}


@route("POST", "games/{game}/decks")
def add_deck(workspace: Workspace, request: Request) -> dict[str, object]:
    game, words = workspace.game(), wording.words(request.language)
    folder = game.sources.folder
    taken = {
        *(name.casefold() for name in records.editables(game)),
        *(path.stem.casefold() for path in folder.root.iterdir()),
    }
    name = unused("deck", taken, "-")
    title = unused(words["new_deck"], {component.title for component in game.components})
    deck = {
        "id": name,
        "title": title,
        "source": f"{name}.csv",
        "size": "poker",
        "template": "text-card",
        "back": "plain-back",
    }
    table = csv_bytes([["title", "text", "image", "count"], [words["new_card"], "…", "", "1"]])
    changes = {
        folder.writable(deck["source"]): table,
        **settings_edited(folder, lambda document: _append(document, "deck", deck)),
    }
    workspace.history.save(changes, Step(action="add_part", part=name, card=title))
    return {"part": name, "status": workspace.status()}


@route("DELETE", "games/{game}/decks/{part}")
def remove_deck(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    """Its table stays in the folder."""
    game = workspace.game()
    match editable.setting if (editable := records.editables(game).get(part)) else ():
        case ("deck" | "token" as key, int(index), _):
            changes = settings_edited(game.sources.folder, lambda document: document[key].__delitem__(index))
            title = getattr(game.settings, key)[index].title or part
            workspace.history.save(changes, Step(action="delete_part", part=part, card=title))
            return {"status": workspace.status()}
    raise RefusalError(404, Message("studio.not_found"))


@route("POST", "games/{game}/rules")
def add_rules(workspace: Workspace, request: Request) -> dict[str, object]:
    game, title = workspace.game(), wording.words(request.language)["new_section"]
    if not game.settings.rules:
        folder = game.sources.folder
        name = unused("rules", {path.stem.casefold() for path in folder.root.iterdir()}, "-") + ".toml"
        text = tomlkit.dumps({"section": [{"title": title, "text": "…"}]})
        changes = {folder.writable(name): text.encode(), **settings_changed(folder, {("rules",): name})}
        workspace.history.save(changes, Step(action="add_part", part=records.RULES, card=title))
    return {"part": records.RULES, "status": workspace.status()}


@route("POST", "games/{game}/pictures")
def upload(workspace: Workspace, request: Request) -> dict[str, object]:
    """A photo is kept upright, without the camera's notes, and no larger than the game's largest piece needs."""
    original, content = PurePath(request.upload.name), request.upload.content
    if len(content) > limits.FILE_BYTES:
        raise RefusalError(413, Message("file.too_large", limit=limits.FILE_BYTES // 10**6))
    # What browsers on Windows call a JPEG that they save.
    original = original.with_suffix(".jpg") if original.suffix.lower() == ".jfif" else original
    if original.suffix.lower() not in PICTURE_SUFFIXES:
        raise BadValueError(Message("picture.unreadable", name=original.name))
    game = workspace.game()
    picture = game.renderer().picture_from(content, original.name)
    if isinstance(picture, Photo):
        # A frame may crop the photo, so its shorter side must do for the longer one of a piece.
        longest = max(
            [_LEAST_PHOTO_MM, *(max(part.size) + 2 * MAX_BLEED for part in game.components if part.layout == "cut")]
        )
        needed = longest / MM_PER_INCH * chosen_profile(Options()).dpi
        media_type, content = picture.encoded(math.ceil(picture.width * needed / min(picture.width, picture.height)))
        if original.suffix.lower() != ".jpeg" or not picture.is_lossy:
            original = original.with_suffix(suffix_of(media_type))
    elif picture.faults:
        raise BadValueError(picture.faults[0].message)
    stored = game.sources.folder.writable(upload_name(original, content))
    write_all([(stored.path, content)])
    return {"name": stored.name, "status": workspace.status()}


@route("POST", "games/{game}/fonts")
def upload_font(workspace: Workspace, request: Request) -> dict[str, object]:
    """Gives the name of its family, so that further weights join it by themselves."""
    original, content = PurePath(request.upload.name), request.upload.content
    if len(content) > limits.FILE_BYTES:
        raise RefusalError(413, Message("file.too_large", limit=limits.FILE_BYTES // 10**6))
    family = printable(content)[0].family
    suffix = original.suffix.lower() if original.suffix.lower() in fonts.SUFFIXES else fonts.SUFFIXES[0]
    stored = workspace.game().sources.folder.writable(f"{FONT_FOLDER}/{safe_name(original.stem)}{suffix}")
    write_all([(stored.path, content)])
    return {"name": family or stored.name, "status": workspace.status()}


def _append(document: Any, key: str, values: Mapping[str, str]) -> None:
    entry = tomlkit.table()
    entry.update(values)
    if not document.get(key):
        document[key] = tomlkit.aot()
    document[key].append(entry)
