"""Reading and changing one record. Each change is on disk before it is confirmed."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import PurePath

from generator.components import Component, Piece
from generator.faces.nodes import Drawing
from generator.faces.serialise import data_address
from generator.games.game import LoadedGame
from generator.jobs.archives import upload_name
from generator.machine.storage import write_all
from generator.messages import Message
from generator.problems import BadValueError, Findings
from generator.project import limits
from generator.project.folder import PICTURE_SUFFIXES
from generator.project.forms import Form, unused
from generator.studio import records, wording
from generator.studio.deck_form import DeckForm
from generator.studio.history import version
from generator.studio.look_form import LookForm, settings_changed
from generator.studio.routing import RefusalError, Request, route
from generator.studio.workspace import Workspace

_RECORD = "games/{game}/records/{part}/{index}"
_LOOK_PREVIEWS = 2


@route("GET", _RECORD)
def record(workspace: Workspace, request: Request, part: str, index: int) -> dict[str, object]:
    # Taken first: a change from outside during the rest then shows as one more.
    status, game = workspace.status(), workspace.game()
    form = _form(game, part, index)
    seen, fields = version(form.file), form.fields(index)
    findings = Findings(finding for finding in game.findings if (form.locate(finding.place) or [None])[0] == index)
    own = set(findings)
    findings.extend(
        replace(finding, place=replace(finding.place, column=field or finding.place.column))
        for finding, field in workspace.blamed_on((part, index))
        if finding not in own
    )
    previews = []
    for component, piece, back in _shown_faces(game, part, form, index):
        svg, found = workspace.preview(game, component, piece, back=back)
        previews.append(data_address("image/svg+xml", svg.encode()))
        findings.extend(found)
    return {
        "status": status,
        "version": seen,
        "file": form.file.name,
        "records": len(form.lines),
        "spreadsheet": isinstance(form, DeckForm) and form.is_spreadsheet,
        "fields": [asdict(field) for field in fields],
        "previews": previews,
        "problems": records.shown(findings, request.say, {part: form}),
    }


@route("POST", _RECORD)
def change(workspace: Workspace, request: Request, part: str, index: int) -> dict[str, object]:
    field, value = request.values["field"], request.values["value"].replace("\r\n", "\n")
    if len(value) > limits.CELL_CHARACTERS:
        raise BadValueError(Message("cell.too_long", limit=limits.CELL_CHARACTERS))
    if "\0" in value:
        raise BadValueError(Message("text.control_character", number=0))
    changes = _form(workspace.game(), part, index, request.values["version"]).changed(index, {field: value})
    before = set(workspace.game().findings)
    # Each click on a tile is a step of its own.
    workspace.history.save(changes, None if field == "cells" else (part, index, field))
    workspace.blame(before, (part, index), field)
    return record(workspace, request, part, index)


@route("POST", _RECORD + "/{action:add|duplicate|delete}")
def restructure(workspace: Workspace, request: Request, part: str, index: int, action: str) -> dict[str, object]:
    form = _form(workspace.game(), part, index, request.values["version"])
    fresh_name = wording.words(request.language)["new_card"] if action == "add" else None
    before = set(workspace.game().findings)
    workspace.history.save(form.removed(index) if action == "delete" else form.added(index, name=fresh_name))
    workspace.blame(before, None if action == "delete" else (part, index + 1), "")
    return {"index": None if action == "delete" else index + 1, "status": workspace.status()}


@route("POST", _RECORD + "/convert")
def convert(workspace: Workspace, request: Request, part: str, index: int) -> dict[str, object]:
    """Goes on with a CSV copy of a spreadsheet, which itself stays as it is."""
    game = workspace.game()
    if not isinstance(form := _form(game, part, index, request.values["version"]), DeckForm):
        raise RefusalError(404, Message("studio.not_found"))
    stem = unused(form.file.path.stem, {path.stem for path in workspace.root.glob("*.[cC][sS][vV]")}, "-")
    write_all([(workspace.root / f"{stem}.csv", form.as_csv())])
    workspace.history.save(
        settings_changed(game.sources.folder, {records.editables(game)[part].setting: f"{stem}.csv"})
    )
    return {"index": index, "status": workspace.status()}


@route("POST", "games/{game}/{direction:undo|redo}")
def undo_or_redo(workspace: Workspace, request: Request, direction: str) -> dict[str, object]:
    (workspace.history.undo if direction == "undo" else workspace.history.redo)()
    return {"status": workspace.status()}


@route("POST", "games/{game}/pictures")
def upload(workspace: Workspace, request: Request) -> dict[str, object]:
    original, content = PurePath(request.upload.name), request.upload.content
    if len(content) > limits.FILE_BYTES:
        raise RefusalError(413, Message("file.too_large", limit=limits.FILE_BYTES // 10**6))
    # What browsers on Windows call a JPEG that they save.
    original = original.with_suffix(".jpg") if original.suffix.lower() == ".jfif" else original
    if original.suffix.lower() not in PICTURE_SUFFIXES:
        raise BadValueError(Message("picture.unreadable", name=original.name))
    stored = upload_name(original, content)
    picture = workspace.game().renderer().picture_from(content, original.name)
    if isinstance(picture, Drawing) and picture.faults:
        raise BadValueError(picture.faults[0].message)
    if not (workspace.root / stored).resolve().is_relative_to(workspace.root):
        raise BadValueError(Message("file.link_out", name="pictures"))
    write_all([(workspace.root / stored, content)])
    return {"name": stored, "status": workspace.status()}


def _form(game: LoadedGame, part: str, index: int, seen: str | None = None) -> Form:
    """With `seen`, only if its file is still the version that the page last saw."""
    editable = records.editables(game).get(part)
    form = editable.form() if editable else None
    if form and seen not in (None, version(form.file)):
        raise RefusalError(409, Message("studio.not_saved", file=form.file.name))
    if not form or index >= len(form.lines):
        raise RefusalError(404, Message("studio.card_gone"))
    return form


def _shown_faces(game: LoadedGame, part: str, form: Form, index: int) -> Iterator[tuple[Component, Piece, bool]]:
    if isinstance(form, LookForm):
        # The name, logo and colours are on the backs.
        cut = [component for component in game.components if component.layout == "cut"]
        shown = [component for component in cut if component.pieces[0].back] or cut
        yield from ((component, component.pieces[0], True) for component in shown[:_LOOK_PREVIEWS])
    for component in game.components:
        if component.id == part:
            yield from ((component, piece, False) for piece in component.pieces if form.shows(index, piece))
