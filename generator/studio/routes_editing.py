"""Reading and changing one record. Each change is on disk before it is confirmed."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from generator.components import Component, Piece
from generator.faces.serialise import data_address
from generator.games.game import LoadedGame
from generator.games.rule_sheet import RULES
from generator.messages import Message
from generator.problems import BadValueError, Finding, Findings, GameError
from generator.project import limits
from generator.project.forms import Changes, Form, unused
from generator.project.variants import terms
from generator.studio import records, wording
from generator.studio.deck_form import DeckForm
from generator.studio.history import Step, version
from generator.studio.merging import Seen, found_again
from generator.studio.routing import RefusalError, Request, route
from generator.studio.settings_form import SettingsForm, settings_changed
from generator.studio.translation_form import TranslationForm
from generator.studio.workspace import Workspace, identity
from generator.writers.file_names import safe_name

_RECORD = "games/{game}/records/{part}/{index}"
_SETTINGS_PREVIEWS = 2
_TYPED = ("line", "text", "count", "amount", "colour", "effect", "focus", "zoom", "credit")


@route("GET", _RECORD)
def read(workspace: Workspace, request: Request, part: str, index: int) -> dict[str, object]:
    """With `seen`, the answer follows the record to wherever it has moved."""
    if "seen" in request.values and (form := records.form_of(workspace.game(), part)):
        moved = found_again(form, index, seen := request.parsed("seen", Seen))
        if moved is None and len(form.lines) < seen.records:
            raise RefusalError(404, Message("studio.card_gone"))
        index = index if moved is None else moved
    return _record(workspace, request, part, index)


@route("POST", _RECORD)
def change(workspace: Workspace, request: Request, part: str, index: int) -> dict[str, object]:
    """One `field` and its `value`, or several as `values`."""
    values = (
        request.parsed("values", dict[str, str])
        if "values" in request.values
        else {request.values["field"]: request.values["value"]}
    )
    values = {name: value.replace("\r\n", "\n") for name, value in values.items()}
    if not (field := next(iter(values), "")):
        raise RefusalError(400, Message("studio.bad_request"))
    if any(len(value) > limits.CELL_CHARACTERS for value in values.values()):
        raise BadValueError(Message("cell.too_long", limit=limits.CELL_CHARACTERS))
    if any("\0" in value for value in values.values()):
        raise BadValueError(Message("text.control_character", number=0))
    form, index = _current(workspace, request, part, index, values)
    is_typed = any(own.name == field and own.kind in _TYPED for own in form.fields(index))
    run = request.values.get("run", "-") if is_typed else ""
    step = Step(
        action="change", part=part, index=index, card=form.name(index), field=field, before=form.cells(index), run=run
    )
    _save(workspace, form.changed(index, values), step)
    return _record(workspace, request, part, index)


@route("POST", _RECORD + "/{action:add|duplicate|delete}")
def restructure(workspace: Workspace, request: Request, part: str, index: int, action: str) -> dict[str, object]:
    form, index = _current(workspace, request, part, index)
    if action == "delete":
        step = Step(action=action, part=part, index=index, card=form.name(index), before=form.cells(index))
        _save(workspace, form.removed(index), step)
        return {"index": None, "status": workspace.status()}
    name = wording.words(request.language)["new_section" if part == RULES else "new_card"] if action == "add" else None
    _save(
        workspace,
        form.added(index, name=name),
        Step(action=action, part=part, index=index + 1, card=name or form.name(index)),
    )
    return {"index": index + 1, "status": workspace.status()}


@route("POST", _RECORD + "/convert")
def convert(workspace: Workspace, request: Request, part: str, index: int) -> dict[str, object]:
    """Goes on with a CSV copy of a spreadsheet, which itself stays as it is."""
    game, (form, index) = workspace.game(), _current(workspace, request, part, index)
    if not isinstance(form, DeckForm):
        raise RefusalError(404, Message("studio.not_found"))
    *table, key = records.editables(game)[part].setting
    stem = safe_name(form.file.sheet) if form.file.sheet else form.file.path.stem
    sheet = {(*table, "sheet" if key == "source" else f"{key}_sheet"): ""} if form.file.sheet else {}
    name = unused(stem, {path.stem for path in workspace.root.glob("*.[cC][sS][vV]")}, "-") + ".csv"
    folder = game.sources.folder
    changes = {
        folder.writable(name): form.as_csv(),
        **settings_changed(folder, {(*table, key): name, **sheet}),
    }
    workspace.history.save(changes, Step(action="convert", part=part, index=index, card=name))
    return {"index": index, "status": workspace.status()}


def _save(workspace: Workspace, changes: Changes, step: Step) -> None:
    def outcome() -> dict[str, Any]:
        # A table that can no longer be read has no record to find again.
        with suppress(GameError, BadValueError):
            if (
                (form := records.form_of(workspace.game(), step.part))
                and step.action != "delete"
                and step.index < len(form.lines)
            ):
                return {"after": form.cells(step.index), "records": len(form.lines)}
        return {}

    before = set(workspace.game().findings)
    workspace.history.save(changes, step, outcome)
    workspace.blame(before, None if step.action == "delete" else (step.part, step.index), step.field)


def _form(game: LoadedGame, part: str, index: int = 0) -> Form:
    if not (form := records.form_of(game, part)) or index >= len(form.lines):
        raise RefusalError(404, Message("studio.card_gone"))
    return form


def _current(
    workspace: Workspace, request: Request, part: str, index: int, values: Mapping[str, str] | None = None
) -> tuple[Form, int]:
    """The record that the page means. It sends either the file's `version`, or the record as it has `seen` it."""
    if request.values.get("identity", own := identity(workspace.root)) != own:
        raise RefusalError(404, Message("studio.game_gone"))
    form, values = _form(workspace.game(), part), values or {}
    if "seen" not in request.values:
        if request.values["version"] != version(form.file):
            raise RefusalError(409, Message("studio.not_saved", file=form.file.name))
        return _form(workspace.game(), part, index), index
    seen = request.parsed("seen", Seen)
    if (found := found_again(form, index, seen, next(iter(values), ""))) is None:
        raise RefusalError(409, Message("studio.card_changed"))
    now = form.cells(found)
    for name, value in values.items():
        if now.get(name, "") not in (seen.cells.get(name, ""), value, value.strip()):
            raise RefusalError(
                409, Message("studio.both_changed"), theirs=now.get(name, ""), index=found, seen=form.seen(found)
            )
    return form, found


def _record(workspace: Workspace, request: Request, part: str, index: int) -> dict[str, object]:
    name, _, language = part.partition("@")
    # Taken first: a change from outside during the rest then shows as one more.
    status, form = workspace.status(), _form(workspace.game(), part, index)
    original = form.original if isinstance(form, TranslationForm) else form
    # A record that only some variants have is shown in the first of them.
    known = [variant.id for variant in original.variants]
    wanted = [
        name for is_negated, name in terms(original.cells(index).get("variant", "")) if not is_negated and name in known
    ]
    game = workspace.game(with_rules=name == RULES, language=language or None, variants=tuple(wanted[:1]))
    findings = Findings(finding for finding in game.findings if (form.locate(finding.place) or [None])[0] == index)
    own = set(findings)
    findings.extend(
        replace(finding, place=replace(finding.place, column=field or finding.place.column))
        for finding, field in workspace.blamed_on((part, index))
        if finding not in own
    )
    previews = []
    for component, piece, back in _shown_faces(game, name, original, index):
        svg, found = workspace.preview(game, component, piece, back=back, profile=request.profile)
        previews.append(data_address("image/svg+xml", svg.encode()))
        # A page of rules shows other sections too, and a setting's preview some card.
        findings.extend(finding for finding in found if _concerns(finding, original, index))
    return {
        "status": status,
        "version": version(form.file),
        "seen": form.seen(index),
        "index": index,
        "name": form.name(index),
        "file": form.file.name,
        "records": len(form.lines),
        "spreadsheet": form.is_spreadsheet,
        "fields": [asdict(field) for field in form.fields(index)],
        "previews": previews,
        "problems": records.shown(findings, request.say, {part: form}),
    }


def _concerns(finding: Finding, form: Form, index: int) -> bool:
    found = form.locate(finding.place)
    return found[0] == index if found else not isinstance(form, SettingsForm) or finding.level == "error"


def _shown_faces(game: LoadedGame, part: str, form: Form, index: int) -> Iterator[tuple[Component, Piece, bool]]:
    cut = [component for component in game.components if component.layout == "cut"]
    if part == records.LOOK:
        # The name, logo and colours are on the backs.
        shown = [component for component in cut if component.pieces[0].back] or cut
        yield from ((component, component.pieces[0], True) for component in shown[:_SETTINGS_PREVIEWS])
    elif isinstance(form, SettingsForm):
        ids = {setting.shown_on for setting in form.settings.values()}
        yield from ((component, component.pieces[0], False) for component in cut if component.id in ids)
    for component in (component for component in game.components if component.id == part):
        for piece in (piece for piece in component.pieces if form.shows(index, piece)):
            yield component, piece, False
            if piece.back and piece.cells.get("answer"):
                yield component, piece, True
