"""Reading and changing records. Each change is on disk before it is confirmed."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace

from pydantic import BaseModel, NonNegativeInt

from generator.core.components import Component, Piece
from generator.core.file_names import find_unused_name, make_safe_name
from generator.core.messages import Message
from generator.core.problems import BadValueError, Finding, Findings, GameError
from generator.editing.deck_form import DeckForm
from generator.editing.layout_form import LayoutForm
from generator.editing.list_form import ListForm
from generator.editing.settings_form import SettingsForm, change_settings
from generator.editing.translation_form import TranslationForm
from generator.folder.files import File
from generator.game.forms import FileChanges, Form
from generator.game.loading import LoadedGame, load_game
from generator.game.rules.sheet import RULES
from generator.game.variants import parse_condition
from generator.studio import records, wording
from generator.studio.decks import clean_values, load_same_game
from generator.studio.designing import describe_design
from generator.studio.history import Snapshot, Step, retry_if_overtaken
from generator.studio.merging import Seen, describe_step, find_record
from generator.studio.record_changes import RecordChange, combine_changes, copy_with_changes
from generator.studio.routing import RefusalError, Request, route
from generator.studio.shown_components import list_shown_components
from generator.studio.workspace import Workspace
from generator.svg.serialise import encode_data_url

_RECORD = "games/{game}/records/{part}/{index}"
_SETTINGS_PREVIEWS = 2


class _WantedChange(BaseModel):
    """New values for a record, which is named as the page last saw it."""

    part: str
    index: NonNegativeInt
    seen: Seen
    values: dict[str, str]


@route("GET", _RECORD)
def read(workspace: Workspace, request: Request, part: str, index: int) -> dict[str, object]:
    """With `seen`, the answer follows the record to wherever it has moved."""
    seen = request.parse("seen", Seen) if "seen" in request.values else None

    def find(form: Form) -> int:
        found = find_record(form, index, seen) if seen else index
        if found is None or found >= len(form.lines):
            is_gone = not seen or len(form.lines) < seen.records
            raise RefusalError(404, Message("studio.card_gone" if is_gone else "studio.card_changed"))
        return found

    return _read_record(workspace, request, part, find)


@route("POST", _RECORD)
def change(workspace: Workspace, request: Request, part: str, index: int) -> dict[str, object]:
    """Saves `values` in this record, and any changes to `others` with it: all or nothing, and as one step to undo."""
    seen, values = request.parse("seen", Seen), request.parse("values", dict[str, str])
    wanted = [_WantedChange(part=part, index=index, seen=seen, values=values)]
    if "others" in request.values:
        wanted += request.parse("others", list[_WantedChange])
    for each in wanted:
        each.values = clean_values(each.values)

    def plan() -> tuple[FileChanges, Step]:
        game = load_same_game(workspace, request)
        changes = [_find_unchanged(game, each, position) for position, each in enumerate(wanted)]
        step, *others = map(_describe_change, changes)
        step.others = others
        is_typed = any(own.name == step.field and own.is_typed for own in changes[0].form.list_fields(step.index))
        if is_typed and not others and len(step.fields) == 1 and "is_own_step" not in request.values:
            step.run = request.values.get("run", "-")
        return combine_changes(workspace.root, changes), step

    step = _save(workspace, plan)

    def describe_others(_: Snapshot) -> list[dict[str, object]]:
        game, places = workspace.game(), []
        for position, other in enumerate(step.others, 1):
            found = _find_saved(form := _get_form(game, other.part), other, position)
            places.append({"index": found, "seen": form.describe_as_seen(found)})
        return places

    record = _read_record(workspace, request, part, lambda form: _find_saved(form, step))
    return record | {"others": retry_if_overtaken(workspace.root, describe_others) if step.others else []}


def _describe_change(change: RecordChange) -> Step:
    step = describe_step("change", change.part, change.form, change.record)
    step.field, step.fields = next(iter(change.values)), list(change.values)
    return step


@route("POST", _RECORD + "/{action:add|duplicate|delete}")
def restructure(workspace: Workspace, request: Request, part: str, index: int, action: str) -> dict[str, object]:
    """With the new record's `index`, and what the page needs to follow it from there."""
    name = (
        wording.load_words(request.language)["new_section" if part == RULES else "new_card"]
        if action == "add"
        else None
    )

    def plan() -> tuple[FileChanges, Step]:
        form, at = _find_requested(workspace, request, part, index)
        if action == "delete":
            return form.remove(at), describe_step(action, part, form, at)
        return form.add(at, name=name), Step(action=action, part=part, index=at + 1, card=name or form.name(at))

    def answer(_: Snapshot) -> dict[str, object]:
        status, form = workspace.read_status(), _get_form(workspace.game(), part)
        found = _find_saved(form, step)
        return {"index": found, "seen": form.describe_as_seen(found), "status": status}

    step = _save(workspace, plan)
    if action == "delete":
        return {"index": None, "status": workspace.read_status()}
    return retry_if_overtaken(workspace.root, answer)


@route("POST", _RECORD + "/convert")
def convert(workspace: Workspace, request: Request, part: str, index: int) -> dict[str, object]:
    """Goes on with a CSV copy of a spreadsheet, which itself stays as it is."""

    def plan() -> tuple[FileChanges, Step]:
        game, (form, at) = workspace.game(), _find_requested(workspace, request, part, index)
        if not isinstance(form, DeckForm):
            raise RefusalError(404, Message("studio.not_found"))
        *table, key = records.list_editables(game)[part].setting
        stem = make_safe_name(form.file.sheet) if form.file.sheet else form.file.path.stem
        sheet = {(*table, "sheet" if key == "source" else f"{key}_sheet"): ""} if form.file.sheet else {}
        name = find_unused_name(stem, {path.stem for path in workspace.root.glob("*.[cC][sS][vV]")}, "-") + ".csv"
        folder = game.sources.folder
        changes = {
            folder.locate_for_writing(name): form.encode_as_csv(),
            **folder.extract_pictures(cell for row in range(len(form.lines)) for cell in form.cells(row).values()),
            **change_settings(folder, {(*table, key): name, **sheet}),
        }
        return changes, Step(action="convert", part=part, index=at, card=name)

    return {"index": workspace.history.save_planned(plan).index, "status": workspace.read_status()}


def save_record(workspace: Workspace, plan: Callable[[], tuple[FileChanges, Step]]) -> Step:
    """The step holds the record as it was written, whatever another program has made of the file since."""

    def complete(changes: FileChanges, step: Step) -> None:
        if step.action == "delete":
            return
        # A table that can no longer be read has no record to find again.
        with suppress(GameError, BadValueError, LookupError):
            _note_cells(workspace.game(), step)
        if not all(_has_content(file, content) for file, content in changes.items()):
            for each in step.list_with_others():
                each.after = None
            with suppress(GameError, BadValueError), copy_with_changes(workspace.root, changes) as copy:
                _note_cells(load_game(copy, with_rules=False), step)

    return workspace.history.save_planned(plan, complete)


def _has_content(file: File, content: bytes) -> bool:
    with suppress(GameError):
        return file.read_bytes() == content
    return False


def _note_cells(game: LoadedGame, step: Step) -> None:
    for other in step.others:
        _note_cells(game, other)
    form = records.find_form(game, step.part)
    index: int | None = step.index
    if isinstance(form, TranslationForm):
        # Its rows are those of the original, which was not written and may have changed all the same.
        original = Seen(cells=form.read_original_cells(step.before or {}), records=step.records)
        index = find_record(form.original, step.index, original)
    if form and index is not None and index < len(form.lines):
        step.index, step.after, step.records = index, form.cells(index), len(form.lines)
    if isinstance(form, LayoutForm):
        # Its one record need not be found again, and all of its cells would swell the history.
        sides = (step.before or {}, step.after or {})
        step.before, step.after = ({name: cells.get(name, "") for name in step.fields} for cells in sides)


def _save(workspace: Workspace, plan: Callable[[], tuple[FileChanges, Step]]) -> Step:
    before = retry_if_overtaken(workspace.root, lambda _: set(workspace.game().findings))
    step = save_record(workspace, plan)
    # The change is saved, whether or not game.toml can be read just now.
    with suppress(GameError):
        workspace.note_causes(before, None if step.action == "delete" else (step.part, step.index), step.field)
    return step


def _find_saved(form: Form, step: Step, position: int = 0) -> int:
    """Refuses if another program has already taken the record away, or overwritten one of the saved fields."""
    cells = step.after or {}
    found = find_record(form, step.index, Seen(cells=cells, records=step.records), step.field) if cells else None
    if found is None:
        raise RefusalError(409, Message("studio.card_changed"))
    for name in step.fields:
        if form.cells(found).get(name, "") != cells.get(name, ""):
            raise _make_conflict(form, found, name, position)
    return found


def _make_conflict(form: Form, index: int, field: str, position: int) -> RefusalError:
    """`position` says which of the request's records it is about."""
    conflict = {"field": field, "position": position, "index": index, "seen": form.describe_as_seen(index)}
    return RefusalError(409, Message("studio.both_changed"), theirs=form.cells(index).get(field, ""), **conflict)


def _get_form(game: LoadedGame, part: str) -> Form:
    if not (form := records.find_form(game, part)) or not form.lines:
        raise RefusalError(404, Message("studio.card_gone"))
    return form


def _find_requested(workspace: Workspace, request: Request, part: str, index: int) -> tuple[Form, int]:
    """The record that the page has `seen`, wherever it is now."""
    game = load_same_game(workspace, request)
    found = _find_unchanged(game, _WantedChange(part=part, index=index, seen=request.parse("seen", Seen), values={}))
    return found.form, found.record


def _find_unchanged(game: LoadedGame, wanted: _WantedChange, position: int = 0) -> RecordChange:
    """Refuses if the record is gone, or if someone else has changed one of the same fields."""
    form = _get_form(game, wanted.part)
    if (found := find_record(form, wanted.index, wanted.seen, next(iter(wanted.values), ""))) is None:
        raise RefusalError(409, Message("studio.card_changed"))
    now = form.cells(found)
    for name, value in wanted.values.items():
        if now.get(name, "") not in (wanted.seen.cells.get(name, ""), value, value.strip()):
            raise _make_conflict(form, found, name, position)
    return RecordChange(wanted.part, form, found, wanted.values)


def _read_record(workspace: Workspace, request: Request, part: str, find: Callable[[Form], int]) -> dict[str, object]:
    """The record's index, cells and fields all come from the one reading of the file that `find` is given."""

    def describe() -> dict[str, object]:
        # Taken first: a change from outside during the rest then shows as one more.
        status, form = workspace.read_status(), _get_form(workspace.game(), part)
        index = find(form)
        record = {
            "status": status,
            "seen": form.describe_as_seen(index),
            "index": index,
            "name": form.name(index),
            "file": form.file.name,
            "records": len(form.lines),
            "spreadsheet": form.is_spreadsheet,
        }
        if isinstance(form, LayoutForm):
            card = request.parse("card", int) if "card" in request.values else 0
            return record | describe_design(workspace.game(), form, max(card, 0))
        return record | _describe_record(workspace, request, part, form, index)

    def describe_again_if_changed(snapshot: Snapshot) -> dict[str, object]:
        record = describe()
        # Previews and findings go by lines, which may have moved.
        return record if snapshot.is_current() else describe()

    return retry_if_overtaken(workspace.root, describe_again_if_changed)


def _describe_record(workspace: Workspace, request: Request, part: str, form: Form, index: int) -> dict[str, object]:
    name, _, language = part.partition("@")
    original = form.original if isinstance(form, TranslationForm) else form
    # A record that only some variants have is shown in the first of them.
    known = [variant.id for variant in original.variants]
    wanted = [
        name
        for is_negated, name in parse_condition(original.cells(index).get("variant", ""))
        if not is_negated and name in known
    ]
    game = workspace.game(with_rules=name == RULES, language=language or None, variants=tuple(wanted[:1]))
    findings = Findings(finding for finding in game.findings if (form.locate(finding.place) or [None])[0] == index)
    own = set(findings)
    findings.extend(
        replace(finding, place=replace(finding.place, column=field or finding.place.column))
        for finding, field in workspace.list_findings_caused_by((part, index))
        if finding not in own
    )
    previews = []
    for component, piece, back in _list_preview_faces(game, name, original, index):
        svg, found = workspace.render_preview(game, component, piece, back=back, profile=request.profile)
        previews.append(encode_data_url("image/svg+xml", svg.encode()))
        # A page of rules shows other sections too, and a setting's preview some card.
        findings.extend(finding for finding in found if _concerns(finding, original, index))
    return {
        "fields": [asdict(field) for field in form.list_fields(index)],
        "previews": previews,
        "problems": records.describe_findings(findings, request.say, {part: form}),
    }


def _concerns(finding: Finding, form: Form, index: int) -> bool:
    found = form.locate(finding.place)
    return found[0] == index if found else not isinstance(form, SettingsForm) or finding.level == "error"


def _list_preview_faces(game: LoadedGame, part: str, form: Form, index: int) -> Iterator[tuple[Component, Piece, bool]]:
    cut = [component for component in game.components if component.layout == "cut"]
    if part == records.LOOK:
        # The name, logo and colours are on the backs.
        shown = [component for component in cut if component.pieces[0].back] or cut
        yield from ((component, component.pieces[0], True) for component in shown[:_SETTINGS_PREVIEWS])
    elif isinstance(form, SettingsForm):
        ids = {setting.shown_on for setting in form.settings.values()}
        yield from ((component, component.pieces[0], False) for component in game.components if component.id in ids)
    for component in (component for component in list_shown_components(game) if component.id == part):
        pieces = [piece for piece in component.pieces if form.shows(index, piece)]
        if isinstance(form, ListForm):
            # Copies that differ only by their number are a piece each. The two cards of a pair differ in their cells.
            firsts: dict[object, Piece] = {}
            for piece in pieces:
                firsts.setdefault(tuple(piece.cells.items()), piece)
            pieces = list(firsts.values())
        for piece in pieces:
            yield component, piece, False
            if piece.back_columns:
                yield component, piece, True
